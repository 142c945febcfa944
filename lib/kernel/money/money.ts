import { z } from "zod";
import { isRefusal, refuse, type Refusal } from "../refusal";
import { existsIn, RULES_VERSION } from "../versions/version";
import { CURRENCIES } from "./currencies";

export interface Money {
  minor: bigint;
  currency: string;
}

/** Cedar's JSON interface rounds larger integers silently. */
export const MAX_MINOR = BigInt(Number.MAX_SAFE_INTEGER);

const MONEY = /^(0|[1-9]\d{0,29})(?:\.(\d{1,30}))? ([A-Z]{3})$/;

export const ALL_CURRENCIES = [...CURRENCIES.keys()].sort();

export const currencySchema = z
  .string()
  .refine((code) => CURRENCIES.has(code), "Not an ISO 4217 currency code");

/** The ISO 4217 minor-unit digits, or undefined for an unknown code. */
export function decimalsOf(code: string, rules = RULES_VERSION): number | undefined {
  const currency = CURRENCIES.get(code);
  return currency && existsIn(rules, currency) ? currency.decimals : undefined;
}

const badAmount = (message: string) => refuse("invalid", "invalid_amount", message);

const HOW_TO_WRITE = 'Write a plain decimal, a space and the currency code, as in "1250.00 EUR"';

/**
 * Reads `1250.00 EUR`. Zero is accepted here; `amountSchema` is for amounts that must be positive. Give `rules`
 * wherever a refusal would be logged, since an earlier version knew fewer currencies.
 */
export function parseMoney(text: string, rules = RULES_VERSION): Money | Refusal {
  const match = MONEY.exec(text);
  if (!match) return badAmount(HOW_TO_WRITE);
  const fraction = match[2] ?? "";
  const currency = match[3]!;
  const decimals = decimalsOf(currency, rules);
  if (decimals === undefined) return badAmount(`${currency} is not an ISO 4217 currency code`);
  if (fraction.length > decimals) return badAmount(`${currency} has ${decimals} decimal places`);
  const minor = BigInt(match[1]! + fraction.padEnd(decimals, "0"));
  if (minor > MAX_MINOR) return badAmount("An amount is at most 2^53 - 1 minor units");
  return { minor, currency };
}

/** For text that has already been validated. */
export function money(text: string): Money {
  const parsed = parseMoney(text);
  if (isRefusal(parsed)) throw new Error(parsed.message);
  return parsed;
}

/** `1250.00` */
export function formatDecimal({ minor, currency }: Money): string {
  const decimals = decimalsOf(currency) ?? 0;
  const digits = (minor < 0n ? -minor : minor).toString().padStart(decimals + 1, "0");
  const sign = minor < 0n ? "-" : "";
  return decimals === 0 ? sign + digits : `${sign}${digits.slice(0, -decimals)}.${digits.slice(-decimals)}`;
}

/** `1250.00 EUR`, the form on the wire and in the log. */
export function formatMoney(amount: Money): string {
  return `${formatDecimal(amount)} ${amount.currency}`;
}

/** A positive amount, rewritten with all of its currency's decimals. */
export const amountSchema = z.string(HOW_TO_WRITE).transform((text, context) => {
  const parsed = parseMoney(text);
  if (!isRefusal(parsed) && parsed.minor > 0n) return formatMoney(parsed);
  context.addIssue(isRefusal(parsed) ? parsed.message : "An amount must be more than zero");
  return z.NEVER;
});

/** The same for what remains of something, which may be nothing. */
export const amountOrZeroSchema = z.string(HOW_TO_WRITE).transform((text, context) => {
  const parsed = parseMoney(text);
  if (!isRefusal(parsed)) return formatMoney(parsed);
  context.addIssue(parsed.message);
  return z.NEVER;
});
