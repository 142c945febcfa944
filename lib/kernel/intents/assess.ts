import type { Obligation, Reason } from "../approvals/obligation";
import type { Context } from "../command";
import { exceededLimit } from "../grants/limits";
import { disclosureFault, isApprovedByPlan } from "../plans/obligations";
import type { RuleObligation } from "../policy/contract";
import { recordFault, recordHolds } from "../refunds/record-checks";
import type { RealmState } from "../state";
import { releaseWindowOf } from "./dates";
import { policyRequestOf } from "./findings";
import type { IntentFindings } from "./open-intent";
import type { CheckedIntent } from "./standing";

type Assessment = { grounds: Reason[] } | { obligations: Obligation[]; permits: string[] };

const hold = (ground: Reason): Obligation => ({ kind: "approval", ...ground, stages: [] });

function ruleObligation(obligation: RuleObligation): Obligation {
  const ground = { code: obligation.rule, rule: obligation.rule };
  if (obligation.kind === "hold") return { kind: "approval", ...ground, stages: obligation.stages };
  return obligation.kind === "review"
    ? { kind: "review", ...ground, panel: obligation.panel }
    : { kind: "flag", ...ground };
}

/** What the policy in force says. */
export function askPolicy(
  state: RealmState,
  checked: CheckedIntent,
  findings: IntentFindings,
  context: Context,
): Assessment {
  const result = context.policy
    .compile(state.policy.text)
    .evaluate(policyRequestOf(checked, findings, context.time));
  if (result.effect === "allow") {
    const fault = disclosureFault(state, checked, result.rules, context);
    return fault
      ? { grounds: [fault] }
      : { obligations: result.obligations.map(ruleObligation), permits: result.rules };
  }
  if (result.rules.length === 0) return { grounds: [{ code: result.code }] };
  return {
    grounds: result.rules.map((rule) => ({ code: result.code === "forbidden" ? rule : result.code, rule })),
  };
}

/** The holds that apply whatever the policy says. */
function fixedHolds(
  state: RealmState,
  checked: CheckedIntent,
  findings: IntentFindings,
  time: number,
): Obligation[] {
  const { proposal, operation, chain, charge, payee } = checked;
  // No limit lets a plan answer its own question.
  if (operation.service === "review") return [hold({ code: "confirmation" })];
  const holds = recordHolds(state, checked).map(hold);
  const passed = exceededLimit(chain, "unattended", charge, time);
  const checks = proposal.facts?.payee;
  if (passed && !isApprovedByPlan(state, checked, findings)) holds.push(hold(passed));
  if (findings.duplicate) holds.push(hold({ code: "duplicate" }));
  if (findings.repeats) holds.push(hold({ code: "resubmitted" }));
  if (proposal.source.kind === "batch") holds.push(hold({ code: "batch" }));
  if (checks?.screening === "hit") holds.push(hold({ code: "screening_hit" }));
  if (payee && (checks?.details !== payee.details || checks.down))
    holds.push(hold({ code: "checks_unavailable" }));
  return holds;
}

function dateObligation(state: RealmState, { proposal }: CheckedIntent, time: number): Obligation[] {
  const at = releaseWindowOf(state, proposal.action)?.opensAt ?? 0;
  return at > time ? [{ kind: "date", code: "scheduled", at }] : [];
}

/** Hard limits, then policy, then everything that the action must wait for. */
export function assess(
  state: RealmState,
  checked: CheckedIntent,
  findings: IntentFindings,
  context: Context,
): Assessment {
  const { time } = context;
  const fault =
    exceededLimit(checked.chain, "limits", checked.charge, time) ??
    recordFault(state, checked, context.history);
  if (fault) return { grounds: [fault] };
  // The rules are asked once there is a payee to ask about.
  if (checked.proposal.facts?.proposedPayee)
    return { obligations: [{ kind: "payee", code: "payee_pending" }], permits: [] };
  const answer = askPolicy(state, checked, findings, context);
  if ("grounds" in answer) return answer;
  const obligations = [
    ...fixedHolds(state, checked, findings, time),
    ...answer.obligations,
    ...dateObligation(state, checked, time),
  ];
  return { obligations, permits: answer.permits };
}
