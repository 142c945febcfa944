import { checkRole, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { struckSchema } from "../../kernel/batches/vote-on-batch";
import { canonical } from "../../kernel/crypto/canonical";
import { intentIdSchema } from "../../kernel/intents/proposal";
import { isRefusal, parseWith } from "../../kernel/refusal";
import { castVote, sealVote, signedVoteSchema } from "../queue/cast-vote";

const voteSchema = signedVoteSchema.extend({ batch: intentIdSchema, struck: struckSchema });

/** Casts a signed vote on a batch. The last approval releases every line that is left. */
export async function voteOnBatch(gateway: Gateway, caller: PersonCaller, input: unknown) {
  const signed = (await checkRole(gateway, caller, ["approver"])) ?? parseWith(voteSchema, input);
  if (isRefusal(signed)) return signed;
  const { cast, attachments } = sealVote(gateway, signed);
  const object = canonical(signed.struck);
  const struck = signed.struck.length > 0 ? gateway.crypto.digest(object) : undefined;
  const committed = await castVote<"batch.vote">(
    gateway,
    caller,
    {
      command: { kind: "batch.vote", batch: signed.batch, struck, ...cast },
      objects: struck === undefined ? undefined : { [struck]: object },
      attachments,
    },
    ({ batches, intents }) => {
      const batch = batches.get(signed.batch);
      const out = new Set(signed.struck);
      const lines = [...(batch?.lines ?? [])].map((id) => intents.get(id)!);
      return lines.filter(({ index }) => !out.has(index - batch!.index));
    },
  );
  return isRefusal(committed)
    ? committed
    : { status: committed.entry.outcome.status, index: committed.entry.index };
}
