import { escalationOfIntent } from "../kernel/approvals/escalation-stage";
import { recountOf } from "../kernel/approvals/recount-approvals";
import { escalationOfBatch } from "../kernel/batches/approval-request";
import type { OpenIntent } from "../kernel/intents/open-intent";
import { isReady } from "../kernel/intents/readiness";
import { canBeClosed, revalidate } from "../kernel/intents/revalidate";
import { isOver, reviewOf } from "../kernel/oversight/reviews";
import { isUnscreened, waitsForScreening } from "../kernel/payees/screening";
import type { RealmState } from "../kernel/state";

// What the realm does without anybody asking. No rule relies on it, since each decision checks for itself.

/** The command that an open intent now calls for. */
export function dueFor(state: RealmState, intent: OpenIntent, time: number) {
  const { id, facts } = intent.proposal;
  if (intent.resolution)
    return {
      kind: "intent.settle",
      intent: id,
      status: intent.resolution,
      code: "resolved_by_admins",
    } as const;
  if (!canBeClosed(intent)) return undefined;
  const checked = revalidate(state, intent, time);
  if ("ground" in checked) return { kind: "intent.close", intent: id, by: "realm" } as const;
  if (waitsForScreening(intent) && !isUnscreened(state, checked) && facts?.payee && !facts.payee.down) {
    const { down: _down, ...payee } = facts.payee;
    return { kind: "intent.recheck", intent: id, payee } as const;
  }
  const review = reviewOf(intent);
  if (review && isOver(review, time)) return { kind: "review.conclude", intent: id } as const;
  if (isReady(state, intent, checked, time)) return { kind: "token.mint", intent: id } as const;
  if (recountOf(state, intent, checked, time)) return { kind: "intent.recount", intent: id } as const;
  return (
    escalationOfIntent(state, intent, time) &&
    ({ kind: "vote.chase", subject: { kind: "intent", id } } as const)
  );
}

export function batchesDue(state: RealmState, time: number) {
  return [...state.batches.values()]
    .filter((batch) => escalationOfBatch(state, batch, time))
    .map(({ id }) => ({ kind: "vote.chase", subject: { kind: "batch", id } }) as const);
}
