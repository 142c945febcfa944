import { expect, test } from "vitest";
import { estimateGamma, residualRisk } from "./consensus";
import { measureIndependence } from "./independence";
import { estimateRate } from "./interval";
import { binomial, frequency, misses, seededRandom } from "./testing/simulation";

const covers = ({ low, high }, truth) => low <= truth && truth <= high;

test.each([
  [0, [0.2, 0.3]],
  [0.05, [0.2]],
  [0.05, [0.1, 0.2, 0.3]],
  [0.2, [0.3, 0.3, 0.3, 0.3, 0.3]],
])("simulated panels with γ %d and ε %j pass harm as often as the formula says", (gamma, epsilons) => {
  const [random, trials, risk] = [seededRandom(1), 200_000, residualRisk(gamma, epsilons)];
  const observed = frequency(trials, () => misses(random, gamma, epsilons).every(Boolean));
  expect(Math.abs(observed - risk)).toBeLessThan(4 * Math.sqrt((risk * (1 - risk)) / trials));
});

test("exact proportions give back γ", () => {
  // γ 0.1, ε 0.2 and 0.5
  expect(estimateGamma({ both: 190, firstOnly: 90, secondOnly: 360, neither: 360 }).value).toBeCloseTo(
    0.1,
    12,
  );
});

test.each([
  [0, 0.1, 0.1, 100],
  [0.01, 0.05, 0.05, 200],
  [0.02, 0.2, 0.3, 1000],
  [0.05, 0.1, 0.2, 30],
  [0.05, 0.1, 0.2, 300],
  [0.2, 0.05, 0.3, 100],
  [0.3, 0.4, 0.4, 500],
])("the interval covers γ %d (ε %d and %d, %d samples) 95%% of the time", (gamma, first, second, samples) => {
  const random = seededRandom(2);
  const coverage = frequency(1500, () => {
    const counts = { both: 0, firstOnly: 0, secondOnly: 0, neither: 0 };
    for (let sample = 0; sample < samples; sample++) {
      const [one, other] = misses(random, gamma, [first, second]);
      counts[one ? (other ? "both" : "firstOnly") : other ? "secondOnly" : "neither"]++;
    }
    return covers(estimateGamma(counts), gamma);
  });
  expect(coverage).toBeGreaterThan(0.94);
  // With many joint misses the correction fades, and an interval that is merely wide would show.
  if (gamma * samples >= 15) expect(coverage).toBeLessThan(0.985);
});

test.each([
  [0.005, 100],
  [0.05, 30],
  [0.1, 400],
  [0.5, 200],
])("the interval covers a rate of %d in %d samples 95%% of the time", (rate, samples) => {
  const random = seededRandom(3);
  const coverage = frequency(4000, () =>
    covers(estimateRate(binomial(random, samples, rate), samples), rate),
  );
  expect(coverage).toBeGreaterThan(0.945);
  if (rate * samples >= 15) expect(coverage).toBeLessThan(0.975);
});

test("too few samples give no figure", () => {
  expect(estimateRate(1, 29)).toBeUndefined();
  expect(estimateGamma({ both: 1, firstOnly: 1, secondOnly: 1, neither: 26 })).toBeUndefined();
  expect(estimateGamma({ both: 50, firstOnly: 5, secondOnly: 0, neither: 0 })).toBeUndefined();
});

function simulate(familyGamma) {
  const random = seededRandom(4);
  const samples = Array.from({ length: 20_000 }, (_, index) => {
    if (index % 2) return { harmful: false, passed: { a1: random() > 0.05, a2: true, b1: true } };
    const blinded = random() < 0.02;
    const [a1, a2] = misses(random, familyGamma, [0.1, 0.1]);
    return { harmful: true, passed: { a1: blinded || a1, a2: blinded || a2, b1: blinded || random() < 0.2 } };
  });
  return (families) => measureIndependence(samples, new Map(Object.entries(families)));
}

test("a family's shared blind spot shows as a higher floor than a diverse panel's", () => {
  const { reviewers, sameFamily, diverse } = simulate(0.1)({ a1: "a", a2: "a", b1: "b" });
  expect(covers(reviewers[0].falseAlarm, 0.05)).toBe(true);
  expect(covers(reviewers[2].miss, 0.02 + 0.98 * 0.2)).toBe(true);
  expect(covers(sameFamily.pair.gamma, 0.02 + 0.98 * 0.1)).toBe(true);
  expect(covers(diverse.pair.gamma, 0.02)).toBe(true);
  expect(sameFamily.points.at(-1).risk).toBeCloseTo(0.118, 1);
  expect(diverse.points.at(-1).risk).toBeLessThan(0.03);
});

test("a third reviewer shows when one common cause does not explain the misses", () => {
  const families = { a1: "a", b1: "b", a2: "a" };
  expect(simulate(0)(families).checks).toMatchObject([{ fits: true }]);
  expect(simulate(0.1)(families).checks).toMatchObject([{ fits: false }]);
});
