import { z } from "zod";
import {
  bankAccountSchema,
  ibanSchema,
  payeeDetailsSchema,
  type BankAccount,
} from "../../kernel/catalogue/bank-account";
import type { Comparison } from "./section";

/** What accounts and payees share: a name, and `iban: DE89…` or any kind of account under `account`. */
export const holderSchema = z.strictObject({
  name: payeeDetailsSchema.shape.name.optional(),
  iban: ibanSchema.optional(),
  account: bankAccountSchema.optional(),
});

interface Holder {
  name: string;
  account: BankAccount;
}

/** What the file leaves out stays as the realm has it. */
export function holderOf(
  realm: Comparison,
  id: string,
  { name, iban, account }: z.infer<typeof holderSchema>,
  held: Holder | undefined,
): Holder {
  if (iban && account) throw realm.fault([id, "account"], "Give `iban` or `account`, not both");
  const number =
    account ?? (iban ? { scheme: "iban" as const, iban } : (held?.account ?? realm.accountOf?.(id)));
  if (!number) throw realm.fault([id], "Give its `iban`, or another kind of number under `account`");
  return { name: name ?? held?.name ?? id, account: number };
}

export const writeHolder = ({ name, account }: Holder) =>
  account.scheme === "iban" && !account.bic ? { name, iban: account.iban } : { name, account };
