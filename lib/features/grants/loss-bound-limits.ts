import { capsOf, type Cap } from "../../kernel/grants/limits";
import type { Limit } from "../../kernel/grants/terms";

/** No more than `most` (actions or minor units) in any `ms` milliseconds. */
interface Rate {
  ms: bigint;
  most: bigint;
}

/** Undefined stands for no bound at all. */
export function least(bounds: (bigint | undefined)[]): bigint | undefined {
  return bounds.reduce(
    (low, next) => (low === undefined || (next !== undefined && next < low) ? next : low),
    undefined,
  );
}

/**
 * Any set of windows that covers the period bounds it by their sum. This lays down whole windows of the
 * slowest rate, then of the next slowest over the remainder, and so on, and at each step also tries
 * finishing with one window too many. That is the cheapest cover when each length divides the next. When
 * they do not, starting from each rate in turn keeps the result no worse than any one window's.
 */
function cheapestCover(rates: Rate[]): (periodMs: bigint) => bigint | undefined {
  const slowestFirst = rates.toSorted((left, right) => Number(left.most * right.ms - right.most * left.ms));
  const orders = slowestFirst.map((_rate, start) => slowestFirst.slice(start));
  return (periodMs) => {
    let cheapest: bigint | undefined;
    for (const order of orders) {
      let laid = 0n;
      let uncovered = periodMs;
      for (const { ms, most } of order) {
        laid += (uncovered / ms) * most;
        uncovered %= ms;
        const cover = uncovered === 0n ? laid : laid + most;
        if (cheapest === undefined || cover < cheapest) cheapest = cover;
      }
    }
    return cheapest;
  };
}

/** The tightest rate of each length, and the tightest lifetime figure. */
function ratesOf(limits: Limit[], measure: (window: Cap) => bigint | undefined) {
  const bySeconds = new Map<number | undefined, bigint | undefined>();
  for (const window of limits.flatMap((limit) => capsOf(limit).windows)) {
    bySeconds.set(window.seconds, least([bySeconds.get(window.seconds), measure(window)]));
  }
  const rates = [...bySeconds].flatMap(([seconds, most]) =>
    seconds === undefined || most === undefined ? [] : [{ ms: BigInt(seconds) * 1000n, most }],
  );
  return { rates, lifetime: bySeconds.get(undefined) };
}

/** The most that fits in a period of any length. Undefined if nothing bounds it. */
type Ceiling = (periodMs: number) => bigint | undefined;

/** In actions, under all of `limits` at once. */
export function mostActions(limits: Limit[]): Ceiling {
  const { rates, lifetime } = ratesOf(limits, ({ count }) =>
    count === undefined ? undefined : BigInt(count),
  );
  const cover = cheapestCover(rates);
  return (periodMs) => (periodMs > 0 ? least([lifetime, cover(BigInt(periodMs))]) : 0n);
}

/** In minor units, under all of `limits`, which are in one currency. */
export function mostSpent(limits: Limit[]): Ceiling {
  const totals = ratesOf(limits, ({ totalMinor }) => totalMinor);
  // A total also caps a single action.
  const cap = least([
    ...limits.map((limit) => capsOf(limit).eachMinor),
    totals.lifetime,
    ...totals.rates.map(({ most }) => most),
  ]);
  const actionsIn = mostActions(limits);
  const byCount = (periodMs: number) => {
    const actions = actionsIn(periodMs);
    return actions === undefined || cap === undefined ? undefined : actions * cap;
  };
  const { rates } = ratesOf(limits, ({ seconds, totalMinor }) =>
    seconds === undefined ? undefined : least([totalMinor, byCount(seconds * 1000)]),
  );
  const cover = cheapestCover(rates);
  return (periodMs) =>
    periodMs > 0 ? least([totals.lifetime, byCount(periodMs), cover(BigInt(periodMs))]) : 0n;
}
