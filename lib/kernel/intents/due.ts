import { isApproved } from "../approvals/approval-request";
import { escalationStageDue } from "../approvals/escalation-stage";
import { needsPeople, type Reason } from "../approvals/obligation";
import { batchOf } from "../batches/lines";
import { isOver, reviewOf } from "../oversight/reviews";
import type { RealmState } from "../state";
import { isWaiting, type OpenIntent } from "./open-intent";
import { releaseTimeOf } from "./ruling";
import { checkIntent, freezeOn, isReason, type CheckedIntent } from "./standing";

const LAPSES = ["grant_expired", "cut_off_passed"];

export interface Ending {
  status: "expired" | "cancelled" | "rejected" | "changes_requested";
  ground: Reason;
}

/** Why an intent whose token is unspent can never execute, if that is so. Otherwise, its standing. */
export function revalidate(state: RealmState, intent: OpenIntent, time: number): CheckedIntent | Ending {
  const { batchVerdict: code } = intent;
  if (code && code !== "approved")
    return { status: code === "struck_out" ? "rejected" : code, ground: { code } };
  const checked = checkIntent(state, intent.proposal, intent.findings, time);
  if (isReason(checked))
    return { status: LAPSES.includes(checked.code) ? "expired" : "cancelled", ground: checked };
  if (intent.token)
    return time < intent.token.exp * 1000
      ? checked
      : { status: "expired", ground: { code: "token_expired" } };
  return time < intent.deadline ? checked : { status: "expired", ground: { code: "deadline_passed" } };
}

/** The part of `isReady` that the intent alone shows, which is quick to ask of thousands. */
export function mayBeReady(intent: OpenIntent, time: number): boolean {
  const { status, obligations, approvals, proposal } = intent;
  if (!isWaiting(status) || (status === "held" && approvals.length === 0)) return false;
  if (releaseTimeOf(obligations) > time || proposal.facts?.proposedPayee) return false;
  // No approval stands in for a name check or a screening that was never made.
  return !proposal.facts?.payee?.down;
}

/** Whether everything that a waiting intent waits for has happened. */
export function isReady(
  state: RealmState,
  intent: OpenIntent,
  checked: CheckedIntent,
  time: number,
): boolean {
  if (!mayBeReady(intent, time) || freezeOn(state, checked)) return false;
  if (intent.status === "in_review") return !reviewOf(intent) && !needsPeople(intent.obligations);
  return isApproved(state, intent, checked);
}

export const hasUnspentToken = ({ status }: OpenIntent) => status === "authorized";
export const canBeClosed = (intent: OpenIntent) => isWaiting(intent.status) || hasUnspentToken(intent);

/** The reminder or escalation that is due for an intent. Those for a batch's lines are the batch's. */
export function escalationOfIntent(state: RealmState, intent: OpenIntent, time: number) {
  const waitsAlone = intent.status === "held" && !intent.batchVerdict && !batchOf(state, intent.proposal);
  return waitsAlone ? escalationStageDue(state, intent, time) : undefined;
}

/** The status that its approvals now call for, if a batch's vote has met them or one of them has lapsed. */
export function recountOf(state: RealmState, intent: OpenIntent, checked: CheckedIntent, time: number) {
  const { status, approvals, obligations, batchVerdict } = intent;
  if (approvals.length === 0 || !needsPeople(obligations)) return undefined;
  if (isApproved(state, intent, checked))
    return status === "held" && releaseTimeOf(obligations) > time ? "scheduled" : undefined;
  return status === "scheduled" || (status === "held" && batchVerdict) ? "held" : undefined;
}

/** The command that an open intent now calls for without anybody asking. */
export function dueFor(state: RealmState, intent: OpenIntent, time: number) {
  const { id } = intent.proposal;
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
  const review = reviewOf(intent);
  if (review && isOver(review, time)) return { kind: "review.conclude", intent: id } as const;
  if (isReady(state, intent, checked, time)) return { kind: "token.mint", intent: id } as const;
  if (recountOf(state, intent, checked, time)) return { kind: "intent.recount", intent: id } as const;
  return (
    escalationOfIntent(state, intent, time) &&
    ({ kind: "vote.chase", subject: { kind: "intent", id } } as const)
  );
}
