import { formatStages } from "../../kernel/policy/annotations";
import { outcomeOf, OUTCOMES } from "../../kernel/policy/cases";
import type { PolicyResult, RuleObligation } from "../../kernel/policy/contract";
import type { Replayed } from "./replay";

type Obligations = readonly RuleObligation[];

/** Whether `others` already ask for at least what one obligation asks for. */
function isCovered(obligation: RuleObligation, others: Obligations): boolean {
  return others.some((other) => {
    if (obligation.kind === "flag") return other.kind === "flag";
    if (obligation.kind === "review") return other.kind === "review" && other.panel === obligation.panel;
    if (obligation.kind === "delay") return other.kind === "delay" && other.seconds >= obligation.seconds;
    return (
      other.kind === "hold" &&
      obligation.stages.every(({ groups, count }, position) => {
        const stage = other.stages[position];
        return stage && stage.count >= count && stage.groups.every((group) => groups.includes(group));
      })
    );
  });
}

/** How a new policy's answer to one action differs from the old one's. Renaming a rule is no difference. */
export function directionOf(before: PolicyResult, after: PolicyResult): "looser" | "stricter" | undefined {
  const step = OUTCOMES.indexOf(outcomeOf(after)) - OUTCOMES.indexOf(outcomeOf(before));
  if (step !== 0) return step < 0 ? "looser" : "stricter";
  if (before.effect === "deny" || after.effect === "deny") return undefined;
  if (!before.obligations.every((obligation) => isCovered(obligation, after.obligations))) return "looser";
  return after.obligations.every((obligation) => isCovered(obligation, before.obligations))
    ? undefined
    : "stricter";
}

/** The rules that stop or burden an action, each with what it asks for. */
export function burdensOf(result: PolicyResult): string[] {
  if (result.effect === "deny") return result.rules.length > 0 ? result.rules : ["no rule permits it"];
  return result.obligations.map((due) =>
    due.kind === "hold" ? `${due.rule} (${formatStages(due.stages)})` : due.rule,
  );
}

/** With no rule naming anybody, one approver settles what a limit or another check holds. */
export function withOtherHolds({ result, alsoHeldBy }: Replayed, approverGroup: string): PolicyResult {
  if (result.effect === "deny" || alsoHeldBy.length === 0) return result;
  if (result.obligations.some(({ kind }) => kind === "hold")) return result;
  const stages = [{ groups: [approverGroup], count: 1 }];
  return { ...result, obligations: [...result.obligations, { kind: "hold", rule: "", stages }] };
}
