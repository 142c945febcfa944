import { isApproved } from "../approvals/approval-request";
import { needsPeople, type Reason } from "../approvals/obligation";
import { askPolicy } from "../checks/ask-policy";
import { assess } from "../checks/safeguards";
import type { Context } from "../command";
import type { CheckedIntent } from "../intents/normal-form";
import type { OpenIntent } from "../intents/open-intent";
import { unmetBy } from "../intents/readiness";
import { hasExpiredToken } from "../intents/revalidate";
import { isApprovedByPlan } from "../plans/plan-approval";
import type { RealmState } from "../state";
import { freezeOn } from "../stops/freeze-on";

/** Version 1 asked only a new policy. Version 2 runs the whole list, unless nothing that it reads has changed. */
export const isCheckedAgain = (state: RealmState, intent: OpenIntent) =>
  state.rules < 2 ? intent.policy !== state.policy.version : state.changedAt >= intent.authorizedAt!;

/** Whether the safeguards and the approvals still come out as they did when the token was minted. */
function isStillCleared(
  state: RealmState,
  intent: OpenIntent,
  checked: CheckedIntent,
  context: Context,
): boolean {
  if (!isCheckedAgain(state, intent)) return true;
  const answer = (state.rules < 2 ? askPolicy : assess)(state, checked, intent.findings, context);
  if ("grounds" in answer || unmetBy(intent, answer.obligations).length > 0) return false;
  if (state.rules < 2) return true;
  // Without its plan's approval a step may still go, but only under a token that counts it as unattended.
  const restsOnPlan = !intent.reservation!.unattended && !needsPeople(intent.obligations);
  return restsOnPlan ? isApprovedByPlan(state, checked, intent.findings) : isApproved(state, intent, checked);
}

/** What has come to stand in the way of a token since it was minted. */
export function blockOnToken(
  state: RealmState,
  intent: OpenIntent,
  checked: CheckedIntent,
  context: Context,
): Reason | undefined {
  const frozen = freezeOn(state, checked);
  if (frozen) return frozen;
  if (hasExpiredToken(intent, context.time)) return { code: "token_expired" };
  return isStillCleared(state, intent, checked, context) ? undefined : { code: "policy_changed" };
}
