import { z } from "zod";
import { stillStands } from "../catalogue/amended-details";
import { digestSchema } from "../catalogue/names";
import { defineCommand } from "../command";
import type { Ending } from "../intents/open-intent";
import { endingFor } from "../intents/revalidate";
import { currentOperation } from "../lookup";
import { refuse, type Refusal } from "../refusal";
import type { RealmState } from "../state";
import { authorityHeld } from "./admission";
import { failureCodeSchema, PLAN_ENDINGS, planIdSchema, type OpenPlan } from "./open-plan";
import { isAwaitingIntent } from "./steps";

function lossOfAuthority(state: RealmState, plan: OpenPlan, time: number): string | undefined {
  const { submission, status, payees, bindings } = plan;
  const authority = authorityHeld(state, submission, time);
  if ("code" in authority) return authority.code;
  if (state.rules >= 2 && state.agents.get(submission.agent)!.kid !== submission.request.kid)
    return "key_replaced";
  // Once it runs, each step is checked for the rest, and what it has done is undone if one fails.
  if (status === "running") return undefined;
  if (Object.entries(payees).some(([id, details]) => !stillStands(state.payees.get(id), details)))
    return "payee_changed";
  const isRedefined = ([name, version]: [string, number]) =>
    currentOperation(state, name)!.version !== version;
  if (state.rules >= 2 && Object.entries(bindings).some(isRedefined)) return "operation_changed";
  if (state.rules >= 2 && Object.keys(payees).some((id) => state.payees.get(id)!.blocked))
    return "payee_blocked";
  return undefined;
}

/** Why a plan can take no further step, or can no longer be approved, if that is so. */
export function endingOfPlan(state: RealmState, plan: OpenPlan, time: number): Ending | undefined {
  if (plan.ending) return plan.ending;
  const code = lossOfAuthority(state, plan, time);
  if (code) return endingFor({ code });
  const isLate = plan.status === "held" && time >= plan.deadline;
  return isLate ? { status: "expired", ground: { code: "deadline_passed" } } : undefined;
}

/** Ending a plan only takes authority away, so it needs no more than that no step is under way. */
export const endPlan = defineCommand({
  schema: z.strictObject({
    kind: z.literal("plan.end"),
    plan: planIdSchema,
    /** The length of the journal that this ending follows from. */
    steps: z.int().min(0),
    status: z.enum(PLAN_ENDINGS),
    code: failureCodeSchema.optional(),
    /** The digest of the attachment that holds the run's outcome. */
    outcome: digestSchema.optional(),
  }),
  type: "plan.ended",
  attachments: ({ outcome }) => [outcome],
  decide(state, { plan: id, steps, status }): { status: typeof status } | Refusal {
    const plan = state.plans.get(id);
    const isOfRun = status === "completed" || status === "failed";
    const canEnd =
      plan &&
      !isAwaitingIntent(state, plan) &&
      plan.journal.length === steps &&
      (isOfRun ? plan.status === "running" : plan.status === "held" || plan.ending !== undefined);
    return canEnd
      ? { status }
      : refuse("conflict", "plan_moved_on", "The plan has already ended, or has moved on");
  },
  apply: (state, { command }) => void state.plans.delete(command.plan),
});
