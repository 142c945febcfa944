import { MIN_SAMPLES, Z_95, type Estimate } from "./interval";

/** The chance that a harmful intent passes: a common cause blinds everyone, or each misses on their own. */
export function residualRisk(gamma: number, epsilons: readonly number[]): number {
  return gamma + (1 - gamma) * epsilons.reduce((product, epsilon) => product * epsilon, 1);
}

/** A reviewer's own chance of missing, given its overall miss rate and the common cause's share. */
export function ownMissRate(missRate: number, gamma: number): number {
  return gamma >= 1 ? 1 : Math.max(0, (missRate - gamma) / (1 - gamma));
}

/** Harmful intents that two reviewers both saw, by who missed them. */
export interface PairCounts {
  both: number;
  firstOnly: number;
  secondOnly: number;
  neither: number;
}

const sizeOf = ({ both, firstOnly, secondOnly, neither }: PairCounts) =>
  both + firstOnly + secondOnly + neither;

/** γ = (j − m₁m₂) / (1 − m₁ − m₂ + j), written in counts, and no less than zero. */
function gammaOf(counts: PairCounts): number {
  const { both, firstOnly, secondOnly, neither } = counts;
  return Math.max(0, (both - (firstOnly * secondOnly) / neither) / sizeOf(counts));
}

/** The log-likelihood of the counts at one γ, with both εs fitted to it by expectation-maximisation. */
function profile(counts: PairCounts, gamma: number): number {
  const { both, firstOnly, secondOnly, neither } = counts;
  const size = sizeOf(counts);
  let [first, second, blinded] = [0, 0, 0];
  for (let round = 0, change = 1; round < 200 && change > 1e-4; round++) {
    first = (both + firstOnly - blinded) / (size - blinded);
    second = (both + secondOnly - blinded) / (size - blinded);
    const next = gamma === 0 ? 0 : (both * gamma) / residualRisk(gamma, [first, second]);
    [change, blinded] = [Math.abs(next - blinded), next];
  }
  const term = (count: number, probability: number) => (count === 0 ? 0 : count * Math.log(probability));
  return (
    term(both, residualRisk(gamma, [first, second])) +
    term(firstOnly, (1 - gamma) * first * (1 - second)) +
    term(secondOnly, (1 - gamma) * (1 - first) * second) +
    term(neither, (1 - gamma) * (1 - first) * (1 - second))
  );
}

/** The γ between the estimate and `limit` at which a likelihood-ratio test starts to reject. */
function boundTowards(counts: PairCounts, limit: 0 | 1): number {
  let inside = gammaOf(counts);
  const floor = profile(counts, inside) - Z_95 ** 2 / 2;
  if (profile(counts, limit) >= floor) return limit;
  let outside: number = limit;
  while (Math.abs(outside - inside) > 1e-5) {
    const middle = (inside + outside) / 2;
    if (profile(counts, middle) >= floor) inside = middle;
    else outside = middle;
  }
  return outside;
}

/**
 * γ with a profile-likelihood interval. Each end is found with half a joint miss moved its way, as a
 * continuity correction. Reviewers who never both caught anything say nothing about γ.
 */
export function estimateGamma(counts: PairCounts): Estimate | undefined {
  const samples = sizeOf(counts);
  if (samples < MIN_SAMPLES || counts.neither === 0) return undefined;
  return {
    value: gammaOf(counts),
    low: boundTowards({ ...counts, both: Math.max(0, counts.both - 0.5) }, 0),
    high: boundTowards({ ...counts, both: counts.both + 0.5 }, 1),
    samples,
  };
}
