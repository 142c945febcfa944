import { z } from "zod";
import { paramOfType, type Operation } from "../catalogue/operation";
import type { Params } from "../catalogue/param";
import { keysOf, numbersOfAction } from "../catalogue/sealed-action";
import { tagSchema, type Tagger } from "../crypto/tag";
import type { RealmState } from "../state";
import { sealedNumberSchema } from "./sealed-number";

/** An account that more payees share is a factor's or a payment provider's, where equal numbers are chance. */
const MAX_OTHERS = 4;
/** An entry must stay small. A longer list of bills is still found by its first, or by its key. */
const NUMBERS_EACH = 8;

/** A payment's business keys and numbers as they would be if it named the other payees that have its account. */
export const sameAccountSchema = z.strictObject({
  keys: z.array(tagSchema).max(3 * MAX_OTHERS),
  numbers: z.array(sealedNumberSchema).max(NUMBERS_EACH * MAX_OTHERS),
});

/** A supplier that is in the register twice could otherwise be paid one invoice under each entry. */
export function sameAccountOf(tag: Tagger, state: RealmState, operation: Operation, plain: Params) {
  const name = paramOfType(operation, "payee") ?? "";
  const payee = state.payees.get(plain[name] as string);
  const holders = (payee && state.payeesByAccount.get(payee.account)) ?? [];
  if (holders.length < 2 || holders.length > MAX_OTHERS + 1 || state.rules < 2) return undefined;
  if (!operation.exposure || !operation.businessKey?.includes(name)) return undefined;
  const others = holders.filter((id) => id !== payee!.id).map((id) => ({ ...plain, [name]: id }));
  return {
    keys: others.flatMap((params) => keysOf(tag, operation, params, state.rules)),
    numbers: others.flatMap(
      (params) => numbersOfAction(tag, operation, params)?.slice(0, NUMBERS_EACH) ?? [],
    ),
  };
}
