import { checkSegregation, voterOf } from "../approvals/voters";
import type { CheckedIntent } from "../intents/normal-form";
import type { IntentFindings } from "../intents/open-intent";
import type { RealmState } from "../state";

/** An approved plan stands in for the person whom an unattended limit asks for. It answers no other hold. */
export function isApprovedByPlan(
  state: RealmState,
  checked: CheckedIntent,
  findings: IntentFindings,
): boolean {
  const { planApproval } = findings;
  if (!planApproval) return false;
  const person = state.people.get(planApproval.person)!;
  return (
    !checkSegregation(person, { ...checked, findings }) &&
    person.trustedSince <= planApproval.time &&
    voterOf(state, person, checked).groups.includes(state.settings.approverGroup)
  );
}
