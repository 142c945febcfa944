import { paramOfType, type Operation } from "../../kernel/catalogue/operation";
import type { Params } from "../../kernel/catalogue/param";
import { keysOf, numbersOfAction } from "../../kernel/catalogue/sealed-action";
import type { Tagger } from "../../kernel/crypto/tag";
import type { RealmState } from "../../kernel/state";
import { MAX_OTHERS, NUMBERS_EACH } from "../../kernel/references/same-account";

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
