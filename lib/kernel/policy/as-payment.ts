import { paramOfType, type Operation } from "../catalogue/operation";
import type { CedarRequest } from "./cedar";
import type { PolicyRequest } from "./contract";

/** The plain payment. A rule that denies or holds it does the same to the other ways to make the same payment. */
export const PAYMENT = "payments.send";

/**
 * How the rules on a plain payment bind another operation. A repair or a standing order is a payment by another
 * name. So is a refund, except that an agent which may not pay at all may still give money back.
 */
export function boundAsPayment(operation: Operation): "payment" | "refund" | undefined {
  const { exposure, bankRecord } = operation;
  if (!exposure) return undefined;
  if (bankRecord) return bankRecord.state === "failed" ? "payment" : "refund";
  return exposure.times && paramOfType(operation, "payee") ? "payment" : undefined;
}

/** The same action as one plain payment of its whole value. */
export function asPayment(asked: CedarRequest, { extras, payee }: PolicyRequest): CedarRequest {
  const { context } = asked;
  const amount = { minor: context.amount!, currency: context.currency! };
  const params = { from: extras!.account.id, payee: payee!.id, amount };
  return { ...asked, action: { ...asked.action, id: PAYMENT }, context: { ...context, params } };
}
