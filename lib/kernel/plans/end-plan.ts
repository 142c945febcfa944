import { z } from "zod";
import { digestSchema } from "../catalogue/names";
import { defineCommand } from "../command";
import { refuse, type Refusal } from "../refusal";
import type { RealmState } from "../state";
import { authorityHeld } from "./admission";
import { failureCodeSchema, PLAN_ENDINGS, planIdSchema, type OpenPlan } from "./open-plan";
import { isAwaitingIntent } from "./steps";

/** Why a plan that waits for approval can no longer get it, if that is so. */
export function lapseOfPlan(state: RealmState, plan: OpenPlan, time: number) {
  const authority = authorityHeld(state, plan.submission, time);
  const isChanged = Object.entries(plan.payees).some(
    ([id, details]) => state.payees.get(id)!.details !== details,
  );
  const code = "code" in authority ? authority.code : isChanged ? "payee_changed" : undefined;
  if (code) return { status: code === "grant_expired" ? "expired" : "cancelled", code } as const;
  return time < plan.deadline ? undefined : ({ status: "expired", code: "deadline_passed" } as const);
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
      isOfRun === (plan.status === "running");
    return canEnd
      ? { status }
      : refuse("conflict", "plan_moved_on", "The plan has already ended, or has moved on");
  },
  apply: (state, { command }) => void state.plans.delete(command.plan),
});
