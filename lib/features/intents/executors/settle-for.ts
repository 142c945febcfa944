import { z } from "zod";
import { withoutBankDetails } from "../../../engine/bank-details";
import { orderOf } from "../../../engine/order";
import { settle } from "../../../engine/settle";
import { intentIdSchema } from "../../../kernel/intents/proposal";
import { SETTLEMENTS } from "../../../kernel/intents/status";
import { isRefusal, parseWith, refuse, type Refusal } from "../../../kernel/refusal";
import type { ExecutorRequest } from "./executor-request";

export const settleRequestSchema = z.object({
  intent: intentIdSchema,
  status: z.enum(["executed", "failed", "unknown"]).describe("failed: it did not happen, and never will"),
  code: z
    .string()
    .regex(/^\w{1,64}$/)
    .optional(),
  result: z.unknown().optional(),
  settlement: z.enum(SETTLEMENTS).optional(),
});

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
  const settled = await settle(gateway, intent, shown);
  return isRefusal(settled) ? settled : { intent, status: answer.status };
}
