import { isApproved } from "../approvals/approval-request";
import { needsPeople, type Obligation } from "../approvals/obligation";
import { newAmong } from "../checks/ask-policy";
import { allowancesOf, lackingRate } from "../grants/allowances";
import { reviewOf } from "../oversight/reviews";
import { waitsForScreening } from "../payees/screening";
import type { RealmState } from "../state";
import { freezeOn } from "../stops/freeze-on";
import { releaseTimeOf } from "./delay";
import type { CheckedIntent } from "./normal-form";
import type { OpenIntent } from "./open-intent";
import { isWaiting } from "./status";

/** The part of `isReady` that the intent alone shows, which is quick to ask of thousands. */
export function mayBeReady(intent: OpenIntent, time: number): boolean {
  const { status, approvals, proposal } = intent;
  if (!isWaiting(status) || (status === "held" && approvals.length === 0)) return false;
  if (releaseTimeOf(intent) > time || proposal.facts?.proposedPayee) return false;
  // No approval stands in for a name check, a screening or a look-up that was never made.
  return !proposal.facts?.payee?.down && !proposal.facts?.lookUp?.down && !waitsForScreening(intent);
}

/** Whether an intent needs no further reviewer or person. */
export function isCleared(state: RealmState, intent: OpenIntent, checked: CheckedIntent): boolean {
  if (intent.status === "in_review") return !reviewOf(intent) && !needsPeople(intent.obligations);
  return isApproved(state, intent, checked);
}

/** No approval stands in for the rate that a hard budget needs. */
export const waitsForRate = (state: RealmState, { proposal }: OpenIntent) =>
  lackingRate(allowancesOf(state, proposal), "limits") !== undefined;

/** Whether everything that a waiting intent waits for has happened. */
export const isReady = (state: RealmState, intent: OpenIntent, checked: CheckedIntent, time: number) =>
  mayBeReady(intent, time) &&
  !freezeOn(state, checked) &&
  isCleared(state, intent, checked) &&
  !waitsForRate(state, intent);

/** These ask only that some person looks, so any approval answers them. */
const ANSWERED_BY_ANY_APPROVAL = ["unattended_limit", "objected_before"];

/** The obligations that an intent's earlier ruling does not answer. */
export function unmetBy({ obligations: met }: OpenIntent, required: Obligation[]): Obligation[] {
  const isMoot = ({ kind, code, rule }: Obligation) =>
    kind === "flag" || (!rule && ANSWERED_BY_ANY_APPROVAL.includes(code) && needsPeople(met));
  return newAmong(
    required.filter((obligation) => !isMoot(obligation)),
    met,
  );
}
