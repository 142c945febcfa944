import { countryOf, type BankAccount } from "../../kernel/catalogue/bank-account";

/** A reference with check digits, by which the payee's books find the invoice. `text` has no spaces or marks. */
export interface StructuredReference {
  kind: "creditor" | "qr" | "belgian";
  text: string;
}

/** SIX keeps the bank numbers 30000 to 31999 for accounts that take only QR references. */
export const isQrIban = (account: BankAccount) =>
  account.scheme === "iban" && /^(CH|LI)\d\d3[01]/.test(account.iban);

/** ISO 11649: `RF`, two check digits and the reference, checked as an IBAN is. */
function isCreditorReference(text: string): boolean {
  if (!/^RF\d\d[0-9A-Z]{1,21}$/.test(text)) return false;
  const digits = [...(text.slice(4) + text.slice(0, 4))].map((mark) => parseInt(mark, 36));
  return BigInt(digits.join("")) % 97n === 1n;
}

/** 27 digits, checked by "modulo 10, recursive". */
const isQrReference = (text: string) =>
  /^\d{27}$/.test(text) &&
  [...text].reduce((carry, digit) => Number("0946827135"[(carry + Number(digit)) % 10]), 0) === 0;

/** `+++090/9337/55493+++`, whose last two digits are the rest modulo 97, and 97 for none. */
function belgianIn(text: string): string | undefined {
  const digits = /^[+*]{0,3}(\d{3})\/?(\d{4})\/?(\d{5})[+*]{0,3}$/.exec(text)?.slice(1).join("");
  return digits && (Number(digits.slice(0, 10)) % 97 || 97) === Number(digits.slice(10)) ? digits : undefined;
}

/** Undefined for free text, which includes a reference of a kind that this account's bank does not take. */
export function structuredReferenceOf(
  reference: string,
  account: BankAccount,
): StructuredReference | undefined {
  const text = reference.replace(/\p{Zs}/gu, "").toUpperCase();
  if (isQrIban(account)) return isQrReference(text) ? { kind: "qr", text } : undefined;
  if (isCreditorReference(text)) return { kind: "creditor", text };
  const belgian = countryOf(account) === "BE" ? belgianIn(text) : undefined;
  return belgian ? { kind: "belgian", text: belgian } : undefined;
}
