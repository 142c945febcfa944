import { MAX_PANEL_SIZE } from "../../kernel/oversight/panel";
import { estimateGamma, ownMissRate, residualRisk, type PairCounts } from "./consensus";
import { estimateRate, type Estimate } from "./interval";

/** A reviewed intent whose truth is known: a test intent, or one that the random audit drew. */
export interface Sample {
  harmful: boolean;
  /** Whether each reviewer that was asked let it pass. Abstention and silence do not. */
  passed: Readonly<Record<string, boolean>>;
}

interface ReviewerRates {
  reviewer: string;
  family: string;
  harmful: number;
  harmless: number;
  miss: Estimate | undefined;
  falseAlarm: Estimate | undefined;
}

interface PairRates {
  reviewers: [string, string];
  sameFamily: boolean;
  counts: PairCounts;
  samples: number;
  jointMiss: Estimate | undefined;
  /** What the joint miss rate would be if the two were independent. */
  ifIndependent: number | undefined;
  gamma: Estimate | undefined;
}

const seenBy = (samples: readonly Sample[], reviewers: readonly string[]) =>
  samples.filter(({ passed }) => reviewers.every((reviewer) => Object.hasOwn(passed, reviewer)));

/** How often these reviewers, taken together, pass what is harmful and stop what is not. */
export function ratesOf(samples: readonly Sample[], passes: (sample: Sample) => boolean) {
  const harmful = samples.filter((sample) => sample.harmful);
  const harmless = samples.filter((sample) => !sample.harmful);
  return {
    harmful: harmful.length,
    harmless: harmless.length,
    miss: estimateRate(harmful.filter(passes).length, harmful.length),
    falseAlarm: estimateRate(harmless.filter((sample) => !passes(sample)).length, harmless.length),
  };
}

function measurePair(harmful: readonly Sample[], first: ReviewerRates, second: ReviewerRates): PairRates {
  const reviewers: [string, string] = [first.reviewer, second.reviewer];
  const shared = seenBy(harmful, reviewers);
  const counts = { both: 0, firstOnly: 0, secondOnly: 0, neither: 0 };
  for (const { passed } of shared) {
    const [one, other] = reviewers.map((reviewer) => passed[reviewer]);
    counts[one ? (other ? "both" : "firstOnly") : other ? "secondOnly" : "neither"]++;
  }
  const jointMiss = estimateRate(counts.both, shared.length);
  return {
    reviewers,
    sameFamily: first.family === second.family,
    counts,
    samples: shared.length,
    jointMiss,
    ifIndependent:
      jointMiss &&
      ((counts.both + counts.firstOnly) * (counts.both + counts.secondOnly)) / shared.length ** 2,
    gamma: estimateGamma(counts),
  };
}

function missRatesOf({ counts, samples }: PairRates): [number, number] {
  return [(counts.both + counts.firstOnly) / samples, (counts.both + counts.secondOnly) / samples];
}

interface RiskCurve {
  /** The pair that the curve extends: the one of its kind that shares the most samples. */
  pair: PairRates;
  /** Residual risk for one reviewer, for two, and so on, with γ at its estimate and at the top of its interval. */
  points: { size: number; risk: number; high: number }[];
}

function curveOf(pairs: readonly PairRates[]): RiskCurve | undefined {
  const [pair] = pairs.filter(({ gamma }) => gamma).sort((left, right) => right.samples - left.samples);
  if (!pair) return undefined;
  const [first, second] = missRatesOf(pair);
  const riskAt = (size: number, gamma: number) =>
    residualRisk(gamma, Array<number>(size).fill(ownMissRate((first + second) / 2, gamma)));
  const points = Array.from({ length: MAX_PANEL_SIZE }, (_unused, index) => ({
    size: index + 1,
    risk: riskAt(index + 1, pair.gamma!.value),
    high: riskAt(index + 1, pair.gamma!.high),
  }));
  return { pair, points };
}

/** A third reviewer tests the model: two reviewers' γ predicts how often all three miss. */
interface ModelCheck {
  reviewers: [string, string, string];
  predicted: number;
  observed: Estimate;
  fits: boolean;
}

function checkModel(harmful: readonly Sample[], pair: PairRates, third: ReviewerRates): ModelCheck[] {
  const reviewers: ModelCheck["reviewers"] = [...pair.reviewers, third.reviewer];
  const shared = seenBy(harmful, reviewers);
  const observed = ratesOf(shared, ({ passed }) => reviewers.every((reviewer) => passed[reviewer])).miss;
  if (!pair.gamma || !third.miss || !observed) return [];
  const gamma = pair.gamma.value;
  const predicted = residualRisk(
    gamma,
    [...missRatesOf(pair), third.miss.value].map((rate) => ownMissRate(rate, gamma)),
  );
  return [{ reviewers, predicted, observed, fits: observed.low <= predicted && predicted <= observed.high }];
}

export function measureIndependence(samples: readonly Sample[], families: ReadonlyMap<string, string>) {
  const reviewers = [...families].map(([reviewer, family]): ReviewerRates => ({
    reviewer,
    family,
    ...ratesOf(seenBy(samples, [reviewer]), ({ passed }) => passed[reviewer]!),
  }));
  const harmful = samples.filter((sample) => sample.harmful);
  const pairs = reviewers
    .flatMap((first, index) =>
      reviewers.slice(index + 1).map((second) => measurePair(harmful, first, second)),
    )
    .filter((pair) => pair.samples > 0);
  const sameFamily = curveOf(pairs.filter((pair) => pair.sameFamily));
  const diverse = curveOf(pairs.filter((pair) => !pair.sameFamily));
  const base = (diverse ?? sameFamily)?.pair;
  const checks = base
    ? reviewers
        .filter(({ reviewer }) => !base.reviewers.includes(reviewer))
        .flatMap((third) => checkModel(harmful, base, third))
    : [];
  return { reviewers, pairs, sameFamily, diverse, checks };
}

export type Independence = ReturnType<typeof measureIndependence>;
