import { checkSegregation, voterOf } from "../approvals/voters";
import type { CheckedIntent } from "../intents/normal-form";
import type { IntentFindings } from "../intents/open-intent";
import { money } from "../money/money";
import type { Person, RealmState } from "../state";
import type { Proof } from "./language/admit";

/** Whether a person is in the approver group, with a signing limit that covers a plan's whole exposure. */
export function signsForPlan(state: RealmState, person: Person, whole: Proof["exposure"]): boolean {
  const amounts = Object.entries(whole).map(([currency, most]) => money(`${most} ${currency}`));
  return [undefined, ...amounts].every((exposure) =>
    voterOf(state, person, { exposure }).groups.includes(state.settings.approverGroup),
  );
}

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
    signsForPlan(state, person, planApproval.exposure ?? {}) &&
    voterOf(state, person, checked).groups.includes(state.settings.approverGroup)
  );
}
