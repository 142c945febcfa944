import { paramOfType, type Operation } from "../catalogue/operation";
import type { CedarRequest } from "./cedar";
import type { PolicyRequest } from "./contract";

/** The plain payment. A rule that denies it also denies the other ways to make the same payment. */
export const PAYMENT = "payments.send";

/**
 * Which denials of a plain payment bind another operation. A repair or a standing order is a payment by another
 * name. A refund gives money back, so it is bound only by those that ask who is paid.
 */
export function boundAsPayment(operation: Operation): "always" | "by payee" | undefined {
  const { exposure, bankRecord } = operation;
  if (!exposure) return undefined;
  if (bankRecord) return bankRecord.state === "failed" ? "always" : "by payee";
  return exposure.times && paramOfType(operation, "payee") ? "always" : undefined;
}

/** The same action as one plain payment of its whole value. */
export function asPayment(asked: CedarRequest, { extras, payee }: PolicyRequest): CedarRequest {
  const { context } = asked;
  const amount = { minor: context.amount!, currency: context.currency! };
  const params = { from: extras!.account.id, payee: payee!.id, amount };
  return { ...asked, action: { ...asked.action, id: PAYMENT }, context: { ...context, params } };
}
