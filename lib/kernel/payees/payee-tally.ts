import type { MoneyKind } from "../bank/money-kind";
import { DAY_MS } from "../calendar/day";
import type { History } from "../history";

/** Executed payments to one payee in one currency, and what was authorized in the day from `daySince`. */
export type PayeeTally = {
  payments: number;
  largestMinor: string;
  daySince: number;
  dayMinor: string;
  /** The amounts of the latest executed payments, with spaces between. Since version 2. */
  latest?: string | undefined;
  /** When a person last rejected a payment to it. Since version 2. */
  rejectedAt?: number | undefined;
};

const NO_PAYEE: PayeeTally = { dayMinor: "0", daySince: 0, largestMinor: "0", payments: 0 };
const LATEST_KEPT = 15;

/**
 * Play money earns a payee no trust with real money. Version 1 counted both together, so only the sandbox goes on
 * from its count.
 */
export const payeeKey = (rules: number, money: MoneyKind, id: string, currency = "") =>
  `payee ${id} ${currency}${rules >= 2 && money === "real" ? " real" : ""}`;

export const payeeTallyAt = (history: Pick<History, "get">, key: string | undefined) =>
  (key && (history.get(key) as PayeeTally | undefined)) || NO_PAYEE;

/** What was authorized to the payee in the day that is running at `time`. */
export function dayMinorOf({ daySince, dayMinor }: PayeeTally, time: number): bigint {
  return time < daySince + DAY_MS ? BigInt(dayMinor) : 0n;
}

/** Of two middle amounts it is the lower, so that one large payment does not become the usual. 0 with no payments. */
export function medianMinorOf({ latest }: PayeeTally): bigint {
  const sorted = latest
    ?.split(" ")
    .map(Number)
    .sort((left, right) => left - right) ?? [0];
  return BigInt(sorted[(sorted.length - 1) >> 1]!);
}

export function withAuthorized(tally: PayeeTally, minor: bigint, time: number): PayeeTally {
  const earlier = dayMinorOf(tally, time);
  return { ...tally, dayMinor: String(earlier + minor), daySince: earlier ? tally.daySince : time };
}

export function withExecuted(tally: PayeeTally, minor: bigint, rules: number): PayeeTally {
  return {
    ...tally,
    largestMinor: minor > BigInt(tally.largestMinor) ? String(minor) : tally.largestMinor,
    latest:
      rules >= 2 ? [...(tally.latest?.split(" ") ?? []), minor].slice(-LATEST_KEPT).join(" ") : undefined,
    payments: tally.payments + 1,
  };
}
