import { z } from "zod";
import { compactIdentifier } from "../../kernel/catalogue/bank-account";
import { parseMoney, type Money } from "../../kernel/money/money";
import { isRefusal } from "../../kernel/refusal";
import { quoted, type FileProblems } from "../file-problems";
import { childrenNamed, codeAt, find, textAt, type Element } from "./element";

/** An `xs:decimal` without its optional plus sign and padding zeros, or undefined if it is not one. */
export function plainDecimal(text: string): string | undefined {
  const match = /^\+?(?=\.?\d)(\d{0,40})(?:\.(\d{0,40}))?$/.exec(text);
  if (!match) return undefined;
  const whole = BigInt(match[1] || "0").toString();
  const fraction = match[2]?.replace(/0+$/, "");
  return fraction ? `${whole}.${fraction}` : whole;
}

/** The amount in an element, or a sentence that says why there is none. */
export const amountIn = (element: Element | undefined, accountCurrency?: string) =>
  writtenAmount(textAt(element), element?.currency?.trim().toUpperCase() ?? accountCurrency);

export function writtenAmount(text: string | undefined, currency: string | undefined): Money | string {
  if (!text) return "the amount is missing";
  const decimal = plainDecimal(text);
  if (!decimal) return `the amount ${quoted(text)} is not a plain decimal with a point, as in 1250.00`;
  if (!currency || !/^[A-Z]{3}$/.test(currency)) return "the amount has no three-letter currency code";
  const amount = parseMoney(`${decimal} ${currency}`);
  return isRefusal(amount) ? `the amount ${quoted(text)} cannot be used. ${amount.message}` : amount;
}

export function requireAmount(record: Element, amount: Money | string, findings: FileProblems) {
  if (typeof amount !== "string") return amount;
  findings.problem("invalid_amount", `Line ${record.line}: ${amount}`);
  return undefined;
}

const daySchema = z.iso.date();

export const validDay = (day: string | undefined) =>
  day && daySchema.safeParse(day).success ? day : undefined;

/** The text of a date, which some versions give directly and others as a choice of `Dt` or `DtTm`. */
export function dateTextIn(element: Element | undefined): string | undefined {
  return textAt(element, "Dt") ?? textAt(element, "DtTm") ?? textAt(element);
}

/** The day as the bank wrote it, in the bank's own time zone. */
export function dayIn(element: Element | undefined): string | undefined {
  return validDay(dateTextIn(element)?.slice(0, 10));
}

/** A date that is given and cannot be read is a problem: 01/02/2027 is two different days. */
export function checkDate(element: Element | undefined, findings: FileProblems): void {
  const text = dateTextIn(element);
  if (text && !dayIn(element))
    findings.problem("invalid_date", `Line ${element!.line}: the date ${quoted(text)} is not YYYY-MM-DD`);
}

/** An account as a file names it. Nothing about it has been checked. */
export interface WrittenAccount {
  iban?: string;
  number?: string;
  bic?: string;
  /** A national bank code, where no clearing system is named. */
  bankCode?: string;
  clearingSystem?: string;
  clearingMember?: string;
}

export function accountIn(account: Element | undefined, agent: Element | undefined): WrittenAccount {
  const identifier = (text: string | undefined) => text && compactIdentifier(text);
  const bank = find(agent, "FinInstnId");
  return {
    iban: identifier(textAt(account, "Id", "IBAN")),
    number: identifier(textAt(account, "Id", "Othr", "Id")),
    bic: identifier(textAt(bank, "BICFI") ?? textAt(bank, "BIC")),
    clearingSystem: codeAt(bank, "ClrSysMmbId", "ClrSysId"),
    clearingMember: identifier(textAt(bank, "ClrSysMmbId", "MmbId")),
  };
}

/** Later versions wrap a party's details in `Pty`. */
export function partyNameIn(party: Element | undefined): string | undefined {
  return textAt(party, "Nm") ?? textAt(party, "Pty", "Nm");
}

/** What a payment says it is for: its structured references, then its free text. */
export function remittanceIn(transaction: Element): string | undefined {
  const remittance = find(transaction, "RmtInf");
  const structured = childrenNamed(remittance, "Strd").flatMap(
    (block) =>
      textAt(block, "CdtrRefInf", "Ref") ??
      childrenNamed(block, "RfrdDocInf").map((doc) => textAt(doc, "Nb")),
  );
  const lines = childrenNamed(remittance, "Ustrd").map((line) => textAt(line));
  return [...structured, ...lines].filter(Boolean).join(" ") || undefined;
}

/** Banks write NOTPROVIDED or NONREF where a mandatory reference is absent. */
export const givenReference = (text: string | undefined) =>
  text && !/^(NOT ?PROVIDED|NONREF|0+)$/i.test(text) ? text : undefined;

export const referenceAt = (element: Element | undefined, ...path: string[]) =>
  givenReference(textAt(element, ...path));
