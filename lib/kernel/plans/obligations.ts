import type { Reason } from "../approvals/obligation";
import { checkSegregation, voterOf } from "../approvals/voters";
import type { Context } from "../command";
import type { IntentFindings } from "../intents/open-intent";
import type { CheckedIntent } from "../intents/standing";
import type { RealmState } from "../state";

/** An approved plan stands in for the person whom an unattended limit asks for. It answers no other hold. */
export function isApprovedByPlan(
  state: RealmState,
  checked: CheckedIntent,
  { planApproval }: IntentFindings,
): boolean {
  if (!planApproval) return false;
  const person = state.people.get(planApproval.person)!;
  return (
    !checkSegregation(person, checked) &&
    person.trustedSince <= planApproval.time &&
    voterOf(state, person, checked).groups.includes(state.settings.approverGroup)
  );
}

/** Private bank data leaves in text only under a permit that is marked `@disclose`. */
export function disclosureFault(
  state: RealmState,
  { proposal: { source } }: CheckedIntent,
  permits: string[],
  { policy }: Context,
): Reason | undefined {
  if (source.kind !== "plan" || !source.discloses) return undefined;
  const { rules } = policy.compile(state.policy.text);
  return permits.some((id) => rules.get(id)?.discloses) ? undefined : { code: "private_data" };
}
