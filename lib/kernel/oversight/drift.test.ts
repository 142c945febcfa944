import { expect, test } from "vitest";
import { binomial, frequency, seededRandom } from "../../features/oversight/testing/simulation";
import { driftedRates, requiredSamples } from "./drift";

const [SHIFT, ERROR] = [0.1, 0.05];
const samples = requiredSamples(SHIFT, ERROR);

function alarmRate(before, after, size = samples) {
  const random = seededRandom(6);
  const tally = (rate) => ({ samples: size, denied: 0, held: binomial(random, size, rate), rejected: 0 });
  return frequency(2000, () => driftedRates(tally(before), tally(after), SHIFT).length > 0);
}

test("a shift of 0.1 at 5% error takes 1,476 intents", () => expect(samples).toBe(1476));

// A rate near one half varies most, and so is the worst case.
test.each([0.02, 0.2, 0.45, 0.5])(
  "at a rate of %d, simulated false alarms and missed shifts stay within the error",
  (rate) => {
    expect(alarmRate(rate, rate)).toBeLessThan(ERROR);
    expect(1 - alarmRate(rate, rate + SHIFT)).toBeLessThan(ERROR);
  },
);

test("a tenth of the sample is not enough, and a much smaller shift goes unnoticed", () => {
  expect(alarmRate(0.5, 0.5, 148)).toBeGreaterThan(ERROR);
  expect(alarmRate(0.2, 0.22)).toBeLessThan(0.1);
});
