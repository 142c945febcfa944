import { displayMoney } from "../../money/display";
import { formatDecimal, money, type Money } from "../../money/money";

/** What a run may do with one effect or emission. Amounts are absent for an operation that is not priced. */
export interface Bound {
  calls: number;
  each?: string;
  /** The smaller of the declared total and `calls` times `each`. */
  total?: string;
}

export interface Usage {
  calls: number;
  minor: number;
}

export const UNUSED: Usage = { calls: 0, minor: 0 };

/** The guard before every effect and emission: the usage after it, or undefined if it would pass the bound. */
export function charge(bound: Bound, used: Usage, exposure: Money | undefined): Usage | undefined {
  if (used.calls >= bound.calls) return undefined;
  if (!exposure) return { calls: used.calls + 1, minor: used.minor };
  if (bound.each === undefined || bound.total === undefined) return undefined;
  const each = money(bound.each);
  const minor = BigInt(used.minor) + exposure.minor;
  const isWithin =
    exposure.currency === each.currency && exposure.minor <= each.minor && minor <= money(bound.total).minor;
  return isWithin ? { calls: used.calls + 1, minor: Number(minor) } : undefined;
}

/** The most that can be lost under these bounds, as in `{ EUR: "5000.00" }`. */
export function exposureWithin(bounds: Iterable<Bound>): Record<string, string> {
  const sums = new Map<string, bigint>();
  for (const { total } of bounds) {
    if (total === undefined) continue;
    const { currency, minor } = money(total);
    sums.set(currency, (sums.get(currency) ?? 0n) + minor);
  }
  return Object.fromEntries(
    [...sums].map(([currency, minor]) => [currency, formatDecimal({ currency, minor })]),
  );
}

export function describeExposure(exposure: Record<string, string>): string {
  const amounts = Object.entries(exposure).map(([currency, most]) => displayMoney(`${most} ${currency}`));
  return amounts.length > 0 ? `It can move at most ${amounts.join(" and ")}.` : "It can move no money.";
}
