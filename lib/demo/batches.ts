import { newSalt } from "../adapters/keys/salt";
import type { Gateway } from "../engine/gateway";
import { proposeBatch } from "../features/batches/propose-batch";
import { voteOnBatch } from "../features/batches/vote-on-batch";
import { authenticateAgent } from "../features/intents/agent-request";
import { storeDocument } from "../features/intents/documents/store-document";
import { voteDigest, type BatchBallot, type VoteDecision } from "../kernel/approvals/ballot";
import { ballotOf } from "../kernel/approvals/voters";
import { waitingLines } from "../kernel/batches/approval-request";
import { BATCH_TYPE } from "../kernel/batches/request";
import type { Action } from "../kernel/catalogue/action";
import { attach } from "../kernel/crypto/attachment";
import { isRefusal, orThrow, refuse } from "../kernel/refusal";
import type { Cast } from "./cast";
import type { ScriptedAgent } from "./scripted-agent";

/** Resolves to the document's digest. */
export async function uploadAs(gateway: Gateway, { agent }: ScriptedAgent, content: string | Uint8Array) {
  return orThrow(await storeDocument(gateway, { realm: gateway.id, agent }, [Buffer.from(content)])).digest;
}

/** `lines` may also be the document's own bytes. */
export async function proposeBatchAs(
  gateway: Gateway,
  agent: ScriptedAgent,
  lines: Action[] | Uint8Array,
  claims: object = {},
) {
  const digest = await uploadAs(gateway, agent, Array.isArray(lines) ? JSON.stringify(lines) : lines);
  const { grant, model } = agent;
  const compact = agent.sign(BATCH_TYPE, { jti: newSalt(), grant, model, lines: digest, ...claims });
  const request = authenticateAgent([gateway], compact, BATCH_TYPE);
  return isRefusal(request) ? request : proposeBatch(request);
}

interface BatchVote {
  decision?: VoteDecision;
  reason?: string;
  struck?: number[];
}

export async function voteOnBatchAs(
  cast: Cast,
  person: string,
  id: string,
  { decision = "approve", reason, struck = [] }: BatchVote = {},
) {
  const { gateway } = cast;
  const { crypto } = gateway;
  const note = reason === undefined ? undefined : { salt: newSalt(), text: reason };
  const claim = await gateway.read((state, time) => {
    const batch = state.batches.get(id);
    if (!batch) return refuse("conflict", "not_held", "This batch is no longer waiting for a decision");
    const kept = waitingLines(state, batch, time).filter(({ line }) => !struck.includes(line));
    const ballot: BatchBallot = { batch: id, lines: kept.map(({ intent }) => ballotOf(intent)), struck };
    const subject = voteDigest(crypto, ballot, note && attach(crypto, note.salt, note.text).digest);
    return { realm: state.identity!.genesis, kind: `batch.${decision}`, subject, replaces: batch.index };
  });
  if (isRefusal(claim)) return claim;
  const signature = cast.sign(person, claim);
  return voteOnBatch(gateway, cast.caller(person), { batch: id, decision, note, struck, signature });
}
