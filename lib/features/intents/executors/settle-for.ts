import { z } from "zod";
import { withoutBankDetails } from "../../../engine/bank-details";
import type { Gateway } from "../../../engine/gateway";
import { orderOf } from "../../../engine/order";
import { settle } from "../../../engine/settle";
import { intentIdSchema } from "../../../kernel/intents/proposal";
import { connectorCodeSchema } from "../../../kernel/intents/settle-intent";
import { SETTLEMENTS } from "../../../kernel/intents/status";
import { isRefusal, parseWith, refuse, type Refusal } from "../../../kernel/refusal";
import { PLAN_REASONS } from "../../plans/reasons";
import { OUTSIDE_PREFIX, REASONS } from "../explain";
import type { ExecutorRequest } from "./executor-request";

export const settleRequestSchema = z.object({
  intent: intentIdSchema,
  status: z.enum(["executed", "failed", "unknown"]).describe("failed: it did not happen, and never will"),
  code: connectorCodeSchema.optional(),
  result: z.unknown().optional(),
  settlement: z.enum(SETTLEMENTS).optional(),
});

/** Ours that mean the same whoever performs the action. */
const SHARED_CODES = [
  "connector_refused",
  "currency_mismatch",
  "insufficient_funds",
  "not_performed",
  "same_account",
];

/** An executor's `rejected` must not read, to a person or a program, as an approver's. */
function apartFromOurs(gateway: Gateway, code: string): string {
  const { rules } = gateway.policy.inForce(gateway.peek().policy);
  const isOurs = Object.hasOwn(REASONS, code) || Object.hasOwn(PLAN_REASONS, code) || rules.has(code);
  return isOurs && !SHARED_CODES.includes(code) ? (OUTSIDE_PREFIX + code).slice(0, 64) : code;
}

/** Logs an outside executor's outcome for a token that it spent. */
export async function settleFor({ gateway, signer, claims }: ExecutorRequest): Promise<object | Refusal> {
  const asked = parseWith(settleRequestSchema, claims, "invalid_claims");
  if (isRefusal(asked)) return asked;
  const { intent, ...answer } = asked;
  const open = await gateway.read(({ intents }) => intents.get(intent));
  if (!open || open.token?.executor !== signer.id)
    return refuse(
      "conflict",
      "not_executing",
      "You hold no spent token for this intent that awaits an outcome",
    );
  const shown =
    answer.result === undefined ? answer : withoutBankDetails(answer, await orderOf(gateway, open));
  const settled = await settle(gateway, intent, {
    ...shown,
    code: shown.code && apartFromOurs(gateway, shown.code),
  });
  return isRefusal(settled) ? settled : { intent, status: answer.status };
}
