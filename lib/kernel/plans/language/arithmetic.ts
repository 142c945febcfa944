import { MAX_MINOR, type Money } from "../../money/money";
import { isMoney, stop, type Value } from "./values";

/** A rate that is not whole, written as text: `"19.5"`. */
export const PERCENTAGE = /^\d{1,6}(?:\.\d{1,6})?$/;

/** Adding zero turns JavaScript's negative zero into zero. */
export const integer = (value: number) => (Number.isSafeInteger(value) ? value + 0 : stop("overflow"));

function withMinor({ currency }: Money, minor: bigint): Money {
  return minor > MAX_MINOR || minor < -MAX_MINOR ? stop("overflow") : { currency, minor };
}

const minorIn = ({ currency }: Money, other: Money) =>
  other.currency === currency ? other.minor : stop("currency_mismatch");

export const plus = (first: Money, second: Money) => withMinor(first, first.minor + minorIn(first, second));
export const minus = (first: Money, second: Money) => withMinor(first, first.minor - minorIn(first, second));
export const times = (amount: Money, factor: number) => withMinor(amount, amount.minor * BigInt(factor));

/** Rounds half a minor unit away from zero. */
export function percent(amount: Money, rate: number | string): Money {
  const [units, fraction = ""] = String(rate).split(".");
  const scaled = amount.minor * BigInt(units + fraction);
  const divisor = 100n * 10n ** BigInt(fraction.length);
  return withMinor(amount, (scaled + (scaled < 0n ? -divisor : divisor) / 2n) / divisor);
}

/** Orders two amounts, numbers, days or texts. Texts go by UTF-16 code unit, the same in every locale. */
export function compare(first: Value, second: Value): number {
  const [left, right] = isMoney(first) ? [first.minor, minorIn(first, second as Money)] : [first!, second!];
  return left < right ? -1 : left > right ? 1 : 0;
}

export function equal(first: Value, second: Value): boolean {
  if (!isMoney(first) || !isMoney(second)) return first === second;
  return first.currency === second.currency && first.minor === second.minor;
}
