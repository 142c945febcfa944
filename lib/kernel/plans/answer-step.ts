import { z } from "zod";
import { digestSchema } from "../catalogue/names";
import { isPlanRead } from "../catalogue/operation";
import { defineCommand } from "../command";
import { exceededLimit, reserveOn, spendOn } from "../grants/limits";
import { permissionFor } from "../grants/terms";
import { chainOf } from "../lookup";
import type { Refusal } from "../refusal";
import type { RealmState } from "../state";
import { freezeOn, pausedBy } from "../stops/freeze-on";
import { authorityHeld, boundOperation, type AgentAuthority } from "./admission";
import { endingOfPlan } from "./end-plan";
import { TURNED_DOWN } from "./language/attempt";
import { failureCodeSchema, planIdSchema, type OpenPlan } from "./open-plan";
import { isAwaitingIntent, operationCallAt, outOfStep, outsidePlan, planAt, usageAfter } from "./steps";

const chargeFor = (operation: string) => ({ operation, currency: undefined, minor: 0n, unattended: false });

/** Why a plan may not read now, if that is so. A read counts against hard limits, and never waits for a person. */
export function readFault(
  state: RealmState,
  plan: OpenPlan,
  operation: string,
  time: number,
): string | undefined {
  if (plan.ending) return plan.ending.ground.code;
  const authority = authorityHeld(state, plan.submission, time);
  if ("code" in authority) return authority.code;
  if (!authority.chain.every(({ terms }) => permissionFor(terms, operation))) return "operation_not_granted";
  return exceededLimit(authority.chain, "limits", chargeFor(operation), time)?.code;
}

/** One line of a plan's journal: what a read gave, or how the intent of a step ended. */
export const answerStep = defineCommand({
  schema: z.strictObject({
    kind: z.literal("plan.answer"),
    plan: planIdSchema,
    step: z.int().min(0),
    site: z.string().max(256),
    /** The digest of the attachment that holds the value that the plan is given. */
    value: digestSchema.optional(),
    failed: failureCodeSchema.optional(),
  }),
  type: "plan.stepped",
  attachments: ({ value }) => [value],
  decide(state, command, { time }): { read?: string; failed?: string } | Refusal {
    const plan = planAt(state, command.plan, command.step);
    if (!plan || isAwaitingIntent(state, plan)) return outOfStep;
    const operationCall = operationCallAt(plan, command.site);
    if (!operationCall) return outsidePlan;
    // An action that was turned down is no reason to carry on once the plan itself has been ended.
    if (operationCall.attempted && TURNED_DOWN.includes(command.failed ?? ""))
      return { failed: endingOfPlan(state, plan, time)?.ground.code ?? command.failed };
    if (plan.intent || command.failed) return { failed: command.failed };
    const operation = boundOperation(state, plan, operationCall.operation);
    if (!isPlanRead(operation) || !usageAfter(plan, operationCall)) return outsidePlan;
    const failed = readFault(state, plan, operationCall.operation, time);
    if (failed) return { failed };
    const frozen = freezeOn(state, {
      ...(authorityHeld(state, plan.submission, time) as AgentAuthority),
      operation,
    });
    return frozen ? pausedBy(frozen) : { read: operationCall.operation };
  },
  apply(state, { command, outcome, index, time }) {
    const plan = state.plans.get(command.plan)!;
    plan.journal.push(index);
    plan.intent = undefined;
    if (!outcome.read) return;
    Object.assign(plan.used, usageAfter(plan, operationCallAt(plan, command.site)!));
    const [chain, charge] = [chainOf(state, plan.grant), chargeFor(outcome.read)];
    reserveOn(chain, charge);
    spendOn(chain, charge, time);
  },
});
