import { accountKey, bankAccountSchema, type BankAccount } from "../../kernel/catalogue/bank-account";
import { refuse, type Refusal } from "../../kernel/refusal";
import type { WrittenAccount } from "./fields";

function asTyped({ iban, number, bic, clearingSystem, clearingMember = "" }: WrittenAccount) {
  // Some banks put an IBAN in the field for other account numbers.
  const international = iban ?? (/^[A-Z]{2}\d{2}\w{11,}$/.test(number ?? "") ? number : undefined);
  if (international) return { scheme: "iban", iban: international, ...(bic && { bic }) };
  // Older files put the clearing system's code in front of the member's number, or leave it out.
  const [, system = clearingSystem, member = ""] = /^(USABA|GBDSC)?(.*)$/.exec(clearingMember)!;
  if (system === "USABA" || (!system && member.length === 9))
    return { scheme: "us", routingNumber: member, accountNumber: number ?? "" };
  if (system === "GBDSC") return { scheme: "uk", sortCode: member, accountNumber: number ?? "" };
  return undefined;
}

/** The account that a file names, checked as one typed by a person is. */
export function checkAccount(written: WrittenAccount): BankAccount | Refusal {
  const typed = asTyped(written);
  const parsed = typed && bankAccountSchema.safeParse(typed);
  if (parsed?.success) return parsed.data;
  const cause =
    parsed?.error.issues[0]!.message ??
    "Give an IBAN, or an account number with a US routing number (USABA) or a UK sort code (GBDSC)";
  return refuse("invalid", "invalid_account", cause);
}

/** Whether a file means this account. Statements often give a domestic number without its bank. */
export function namesAccount(written: WrittenAccount, account: BankAccount): boolean {
  const typed = asTyped(written);
  if (typed) return accountKey(typed as BankAccount) === accountKey(account);
  const number = written.number?.replace(/^0+/, "");
  if (!number) return false;
  const spellings =
    account.scheme === "iban"
      ? [
          account.iban.slice(4),
          ...(account.iban.startsWith("GB") ? [8, 14] : []).map((at) => account.iban.slice(at)),
        ]
      : [account.accountNumber, accountKey(account).slice(3)];
  return spellings.some((spelling) => spelling.replace(/^0+/, "") === number);
}
