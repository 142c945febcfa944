import { z } from "zod";
import { newSalt } from "../../adapters/keys/salt";
import { readLogged } from "../../adapters/store/entries";
import { mergeProgress, type Progress } from "../../adapters/store/writes";
import type { Gateway } from "../../engine/gateway";
import { signedAsDryRun } from "../../kernel/agents/request";
import { contentsOf } from "../../kernel/crypto/attachment";
import { canonical } from "../../kernel/crypto/canonical";
import { isObserveOnly, sealEnvelope } from "../../kernel/intents/envelope";
import type { Proposal } from "../../kernel/intents/proposal";
import { KNOWN_INTENT } from "../../kernel/intents/propose-intent";
import type { Status } from "../../kernel/intents/status";
import { notObserved } from "../../kernel/observing/changes";
import { isRefusal, parseWith, refuse, type Refusal } from "../../kernel/refusal";
import type { RealmState } from "../../kernel/state";
import { proposalOfPayee } from "../bank/awaited-payees";
import type { AgentRequest } from "./agent-request";
import { coveredFacts } from "./covered-facts";
import { checkDocuments } from "./documents/check-documents";
import { factsFor } from "./facts";
import { viewOf, type IntentView } from "./intent-view";
import { decisionOf, reasonsOf } from "./projection";
import { readIntent } from "./read-intent";
import { requestersOf } from "./requesters";

const SETTLE_WAIT_MS = 2000;

/** Kept apart from `envelopeSchema`, which must go on accepting all that version 1 of the rules logged. */
export const dryRunClaimSchema = z.object({
  dryRun: z.boolean().optional().describe("With true, the envelope is only decided, and can never execute"),
});

const isUnderWay = (status: Status | undefined) => status === "authorized" || status === "executing";

/** A known idempotency key gets the original intent, provided that it asks for the same action. */
async function original(
  gateway: Gateway,
  { id, agent, action }: Proposal,
  waitMs = SETTLE_WAIT_MS,
): Promise<IntentView | Refusal> {
  const { db } = gateway.store;
  const row = await db.intent.findUniqueOrThrow({ where: { id }, select: { entry: true } });
  const first = (await readLogged<"intent.propose">(db, gateway.id, row.entry)).command.action;
  if (first.operation !== action.operation || canonical(first.params) !== canonical(action.params)) {
    return refuse(
      "conflict",
      "idempotency_conflict",
      "This jti has already been used for a different action",
    );
  }
  return readIntent(gateway, { realm: gateway.id, agent }, id, {
    ms: waitMs,
    until: (status) => !isUnderWay(status),
  });
}

async function prepare(request: AgentRequest) {
  const { gateway, compact } = request;
  const sealed = sealEnvelope(await gateway.sealer(), gateway.peek(), request, compact, newSalt());
  if (isRefusal(sealed)) return sealed;
  // Version 1 of the rules would ignore the claim, and execute.
  if (isObserveOnly(request.claims) && !sealed.proposal.observeOnly) return notObserved;
  const requesters = await requestersOf(request);
  if (isRefusal(requesters)) return requesters;
  const { documents } = sealed.envelope.case ?? {};
  const found =
    (documents && (await checkDocuments(gateway, request.signer.id, documents))) ??
    (await factsFor(gateway, sealed.action));
  if (isRefusal(found)) return found;
  const covered = (state: RealmState, time: number) => coveredFacts(state, sealed.proposal, found, time);
  // Another replica may have issued the grant a moment ago, so facts are left out only on the latest state.
  const gathered = covered(gateway.peek(), gateway.now()) === found ? found : await gateway.read(covered);
  // A record that was looked up would be stale by the time that its payee is registered.
  const awaited =
    (found.facts?.payee ?? found.facts?.lookUp)
      ? undefined
      : await proposalOfPayee(gateway, request.signer.id, sealed.action);
  const facts = awaited ? { ...gathered.facts, ...awaited } : gathered.facts;
  return {
    action: sealed.action,
    command: Object.assign(sealed.proposal, { facts, requesters }),
    attachments: contentsOf(...sealed.attachments, ...gathered.attachments),
  };
}

/**
 * Decides an envelope, and waits a moment for an authorized action to settle. With `markRepeat`, an answer
 * says if its idempotency key was already known.
 */
export async function propose(request: AgentRequest, markRepeat = false): Promise<IntentView | Refusal> {
  if (request.isDryRun) return signedAsDryRun;
  const { gateway } = request;
  const prepared = await prepare(request);
  if (isRefusal(prepared)) return prepared;
  const { id } = prepared.command;
  gateway.tracing?.follow(id);
  const committed = await gateway.submit(prepared);
  if (isRefusal(committed)) {
    const known = committed.code === KNOWN_INTENT ? await original(gateway, prepared.command) : committed;
    return markRepeat && !isRefusal(known) ? { ...known, repeated: true } : known;
  }

  let progress = committed.logged.reduce<Progress>(
    (earlier, logged) => mergeProgress(earlier, logged.progress ?? {}),
    {},
  );
  for (const end = performance.now() + SETTLE_WAIT_MS; isUnderWay(progress.status);) {
    const next = await gateway.nextEntry(id, Math.max(0, end - performance.now()));
    if (!next) break;
    // Another replica wrote it, and only the database knows what it changed.
    if (!next.progress) return original(gateway, prepared.command, end - performance.now());
    progress = mergeProgress(progress, next.progress);
  }
  return viewOf(id, prepared.action, committed.entry.time, progress);
}

/** What `propose` would decide. Changes nothing. */
export async function dryRun(
  request: AgentRequest,
): Promise<Pick<IntentView, "status" | "wouldBe" | "reasons"> | Refusal> {
  const { gateway } = request;
  const claims = parseWith(dryRunClaimSchema, request.claims, "invalid_envelope");
  const prepared = isRefusal(claims) ? claims : await prepare(request);
  if (isRefusal(prepared)) return prepared;
  const entry = await gateway.preview(prepared);
  if (!isRefusal(entry))
    return decisionOf(entry.outcome, (grounds) => reasonsOf(gateway.policy, gateway.peek(), grounds));
  const known = entry.code === KNOWN_INTENT ? await original(gateway, prepared.command) : entry;
  return isRefusal(known) ? known : { status: known.status, wouldBe: known.wouldBe, reasons: known.reasons };
}
