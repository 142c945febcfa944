import { countrySpecs, extractIBAN } from "ibantools";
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

const unpadded = (number: string) => number.replace(/^0+/, "");

/** How a domestic number can be written: whole, or without its bank, its branch or its check digits. */
function domesticSpellings(account: BankAccount): string[] {
  if (account.scheme !== "iban") return [account.accountNumber, accountKey(account).slice(3)];
  const { iban } = account;
  const { bank_identifier: bank, branch_indentifier: branch } = countrySpecs[iban.slice(0, 2)]!;
  const starts = [bank, branch].flatMap((range) => (range ? 5 + Number(range.split("-")[1]) : []));
  return [extractIBAN(iban).accountNumber ?? "", ...[4, ...starts].map((start) => iban.slice(start))];
}

/** Whether a file means this account. Statements often give a domestic number without its bank. */
export function namesAccount(written: WrittenAccount, account: BankAccount): boolean {
  const typed = asTyped(written);
  if (typed?.scheme === "iban" || (typed && (account.scheme !== "iban" || typed.scheme === "uk")))
    return accountKey(typed as BankAccount) === accountKey(account);
  const [number = "", bankCode = written.bankCode] = written.number?.split("/").reverse() ?? [];
  if (!unpadded(number)) return false;
  const key = accountKey(account).replace(/^iban:....|^u[sk]:/, "");
  if (bankCode && !key.replace(/^[A-Z]+/, "").startsWith(bankCode)) return false;
  // After their code and ten digits, some German banks add three for the currency.
  const numbers = bankCode?.length === 8 && number.length === 13 ? [number, number.slice(0, 10)] : [number];
  return domesticSpellings(account).some((spelling) => numbers.map(unpadded).includes(unpadded(spelling)));
}
