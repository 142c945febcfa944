import type { Money } from "./money";

/** One sum for each currency, in the order of their codes. Something that has no price adds nothing. */
export function totalsOf(amounts: (Money | undefined)[]): Money[] {
  const sums = new Map<string, bigint>();
  for (const amount of amounts) {
    if (amount) sums.set(amount.currency, (sums.get(amount.currency) ?? 0n) + amount.minor);
  }
  return [...sums.keys()].sort().map((currency) => ({ currency, minor: sums.get(currency)! }));
}
