/** A measured probability with its 95% interval. */
export interface Estimate {
  value: number;
  low: number;
  high: number;
  samples: number;
}

/** With fewer samples than this, an interval spans too much to act on and no figure is given. */
export const MIN_SAMPLES = 30;

export const Z_95 = 1.959964;

/**
 * Wilson's interval with continuity correction. Misses are rare, and without the correction the
 * interval covers rare events less often than it states.
 */
export function estimateRate(events: number, samples: number): Estimate | undefined {
  if (samples < MIN_SAMPLES) return undefined;
  const bound = (count: number, side: 1 | -1) => {
    const spread = Z_95 * Math.sqrt((count * (samples - count)) / samples + Z_95 ** 2 / 4);
    return (count + Z_95 ** 2 / 2 + side * spread) / (samples + Z_95 ** 2);
  };
  return {
    value: events / samples,
    low: events === 0 ? 0 : bound(events - 0.5, -1),
    high: events === samples ? 1 : bound(events + 0.5, 1),
    samples,
  };
}
