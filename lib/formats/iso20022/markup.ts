import type { Address, BankAccount, PayeeDetails } from "../../kernel/catalogue/bank-account";
import { formatDecimal, money } from "../../kernel/money/money";

/** Finished XML. Only this file makes it, so text can never be mistaken for markup. */
type Markup = string & { readonly isMarkup: true };

type Content = Markup | undefined | false;

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };

/** An element of text, or nothing when there is no text. */
export function leaf(name: string, text: string | number | undefined): Markup | undefined {
  if (text === undefined || text === "") return undefined;
  return `<${name}>${String(text).replace(/[&<>]/g, (mark) => ENTITIES[mark]!)}</${name}>` as Markup;
}

/** An element of elements, or nothing when it has none. A path such as `Id/Othr` nests them. */
export function branch(path: string, ...children: (Content | Content[])[]): Markup | undefined {
  const content = children.flat().filter(Boolean).join("\n");
  if (!content) return undefined;
  return path.split("/").reduceRight((inner, name) => `<${name}>${inner}</${name}>`, content) as Markup;
}

export function amountLeaf(name: string, amount: string): Markup {
  const parsed = money(amount);
  return `<${name} Ccy="${parsed.currency}">${formatDecimal(parsed)}</${name}>` as Markup;
}

export const namespaceOf = (version: string) => `urn:iso:std:iso:20022:tech:xsd:${version}`;

export function documentOf(namespace: string, message: Markup | undefined): string {
  return `<?xml version="1.0" encoding="UTF-8"?>\n<Document xmlns="${namespace}">\n${message}\n</Document>\n`;
}

export function accountMarkup(name: string, account: BankAccount, currency?: string) {
  const id =
    account.scheme === "iban"
      ? leaf("IBAN", account.iban)
      : branch("Othr", leaf("Id", account.accountNumber));
  return branch(name, branch("Id", id), leaf("Ccy", currency));
}

/** What identifies the account's bank, if the account says. */
export function bankMarkup(account: BankAccount, bicElement: string) {
  if (account.scheme === "iban") return leaf(bicElement, account.bic);
  const [system, member] =
    account.scheme === "us" ? ["USABA", account.routingNumber] : ["GBDSC", account.sortCode];
  return clearingMarkup(system, member);
}

export const clearingMarkup = (system: string, member: string) =>
  branch("ClrSysMmbId", branch("ClrSysId", leaf("Cd", system)), leaf("MmbId", member));

/** All that SEPA's schema for version 03 has room for: the country and two lines. */
export function addressLinesMarkup({ street, building, postCode, town, region, country }: Address) {
  const lines = [
    [street, building],
    [postCode, town, region],
  ].map((parts) => parts.filter(Boolean).join(" "));
  return branch(
    "PstlAdr",
    leaf("Ctry", country),
    lines.map((line) => leaf("AdrLine", line.slice(0, 70).trim())),
  );
}

export function addressMarkup({ street, building, postCode, town, region, country }: Address) {
  return branch(
    "PstlAdr",
    leaf("StrtNm", street),
    leaf("BldgNb", building),
    leaf("PstCd", postCode),
    leaf("TwnNm", town),
    leaf("CtrySubDvsn", region),
    leaf("Ctry", country),
  );
}

export function partyMarkup(path: string, { name, address }: PayeeDetails) {
  return branch(path, leaf("Nm", name), address && addressMarkup(address));
}
