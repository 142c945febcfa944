import type { Obligation, Reason } from "../approvals/obligation";
import type { Context } from "../command";
import { canonical } from "../crypto/canonical";
import type { CheckedIntent } from "../intents/normal-form";
import type { IntentFindings } from "../intents/open-intent";
import { policyRequestOf } from "../intents/policy-request";
import { formatMoney, MAX_MINOR } from "../money/money";
import type { RuleObligation } from "../policy/contract";
import type { RealmState } from "../state";

/** Why an intent is denied, or else what it must wait for and the rules that permit it. */
export type Assessment = { grounds: Reason[] } | { obligations: Obligation[]; permits: string[] };

/** A hold that no rule names, which one person settles. */
export const hold = (reason: Reason): Obligation => ({ kind: "approval", ...reason, stages: [] });

function ruleObligation(obligation: RuleObligation): Obligation {
  const reason = { code: obligation.rule, rule: obligation.rule };
  if (obligation.kind === "hold") return { kind: "approval", ...reason, stages: obligation.stages };
  if (obligation.kind === "delay") return { kind: "delay", ...reason, seconds: obligation.seconds };
  return obligation.kind === "review"
    ? { kind: "review", ...reason, panel: obligation.panel }
    : { kind: "flag", ...reason };
}

type Asking = Pick<Context, "policy" | "time">;

export function askPolicy(
  state: RealmState,
  intent: CheckedIntent,
  findings: IntentFindings,
  { policy, time }: Asking,
): Assessment {
  const compiled = policy.inForce(state.policy);
  const result = compiled.evaluate(policyRequestOf(intent, findings, time, state));
  if (result.effect === "allow") {
    // Private bank data leaves in text only under a permit that is marked `@disclose`.
    if (intent.provenance.discloses && !result.rules.some((id) => compiled.rules.get(id)?.discloses))
      return { grounds: [{ code: "private_data" }] };
    const obligations = result.obligations.map(ruleObligation);
    if (result.lacksRate) obligations.push(hold({ code: "no_rate" }));
    return { obligations, permits: result.rules };
  }
  if (result.rules.length === 0) return { grounds: [{ code: result.code }] };
  return {
    grounds: result.rules.map((rule) => ({ code: result.code === "forbidden" ? rule : result.code, rule })),
  };
}

/** The obligations among `required` that `known` lacks. */
export function newAmong(required: Obligation[], known: Obligation[]): Obligation[] {
  if (required.length === 0) return required;
  const texts = new Set(known.map((obligation) => canonical(obligation)));
  return required.filter((obligation) => !texts.has(canonical(obligation)));
}

/** What the policy would ask, beyond `known`, if this were one payment of `totalMinor`. */
export function askPolicyOfTotal(
  state: RealmState,
  intent: CheckedIntent,
  findings: IntentFindings,
  { totalMinor, known }: { totalMinor: bigint; known: Obligation[] },
  asking: Asking,
): { grounds: Reason[] } | { obligations: Obligation[] } {
  const { proposal, operation } = intent;
  if (totalMinor === intent.charge.minor) return { obligations: [] };
  const exposure = {
    minor: totalMinor < MAX_MINOR ? totalMinor : MAX_MINOR,
    currency: intent.charge.currency!,
  };
  const { amount, times } = operation.exposure!;
  const params = times
    ? proposal.action.params
    : { ...proposal.action.params, [amount]: formatMoney(exposure) };
  const whole = { ...intent, exposure, proposal: { ...proposal, action: { ...proposal.action, params } } };
  const answer = askPolicy(state, whole, findings, asking);
  if ("grounds" in answer) return { grounds: [...answer.grounds, { code: "total_forbidden" }] };
  const added = newAmong(answer.obligations, known);
  const isHeld = added.some(({ kind }) => kind === "approval");
  return { obligations: isHeld ? [...added, ...newAmong([hold({ code: "total_held" })], known)] : added };
}
