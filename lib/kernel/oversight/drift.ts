export const DRIFT_RATES = ["denied", "held", "rejected"] as const;
export type DriftRate = (typeof DRIFT_RATES)[number];

/** How many of a model version's intents were counted, and how many of those met each fate. */
export type Tally = Record<"samples" | DriftRate, number>;

/**
 * By Hoeffding's inequality, this many intents from each version detect a change of `shift` in one
 * rate, and raise a false alarm about it, with error at most `error` each.
 */
export function requiredSamples(shift: number, error: number): number {
  return Math.ceil((4 * Math.log(2 / error)) / shift ** 2);
}

/** The rates that differ by half the shift or more. Repeating this test as samples arrive would void its error bound. */
export function driftedRates(previous: Tally, current: Tally, shift: number): DriftRate[] {
  return DRIFT_RATES.filter(
    (rate) => Math.abs(current[rate] / current.samples - previous[rate] / previous.samples) >= shift / 2,
  );
}
