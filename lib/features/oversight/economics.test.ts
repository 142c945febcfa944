import { expect, test } from "vitest";
import { nodePolicyEngine } from "../../adapters/cedar/node";
import { outcomeOf } from "../../kernel/policy/cases";
import { operations, payment } from "../../kernel/policy/testing/requests";
import { ruleText } from "../policy/form";
import { breakEvenRules } from "./break-even-rules";
import { cheapestRanges, optionsFor } from "./economics";
import { seededRandom } from "./testing/simulation";

const expectedCost = ({ cost, miss }, harm, loss) => cost + harm * loss * miss;

const costs = {
  panelCost: 10,
  panelMiss: 0.1,
  panelFalseAlarm: 0.05,
  personCost: 1000,
  personMiss: 0.02,
  lossShare: 1,
};

function cheapest(given, harm, amount) {
  const totalOf = (option) => expectedCost(option, harm, amount * given.lossShare);
  return optionsFor(given, harm).sort((left, right) => totalOf(left) - totalOf(right))[0].check;
}

test("break-even points lie between neighbouring options", () => {
  // The panel costs 10 + 1000 × (0.01 × 0.9 + 0.99 × 0.05) = 68.5 and misses 0.1 + 0.9 × 0.02 = 0.118.
  expect(cheapestRanges(costs, 0.01)).toEqual([
    { check: "none", aboveMinor: 0 },
    { check: "panel", aboveMinor: Math.floor(68.5 / (0.01 * 0.882)) },
    { check: "person", aboveMinor: Math.floor(931.5 / (0.01 * 0.098)) },
  ]);
});

test("a panel that costs more than a person is never chosen, and nothing pays where there is no harm", () => {
  expect(cheapestRanges({ ...costs, panelCost: 2000 }, 0.01).map(({ check }) => check)).toEqual([
    "none",
    "person",
  ]);
  expect(cheapestRanges(costs, 0)).toEqual([{ check: "none", aboveMinor: 0 }]);
});

test("the ranges agree with comparing every option, on both sides of each break-even point", () => {
  const random = seededRandom(5);
  for (let trial = 0; trial < 2000; trial++) {
    const given = Object.fromEntries(
      Object.keys(costs).map((name) => [name, random() ** 2 * (name.endsWith("Cost") ? 2000 : 1)]),
    );
    const harm = 0.0001 + random() ** 4 * 0.9;
    const ranges = cheapestRanges(given, harm);
    const amounts = [
      Math.ceil(10 ** (random() * 9)),
      ...ranges.flatMap(({ aboveMinor }) => [aboveMinor, aboveMinor + 1]),
    ];
    for (const amount of amounts.filter((each) => each > 0 && each < 1e11)) {
      const totalOf = (check) =>
        expectedCost(
          optionsFor(given, harm).find((option) => option.check === check),
          harm,
          amount * given.lossShare,
        );
      const chosen = ranges.findLast(({ aboveMinor }) => amount > aboveMinor).check;
      expect(totalOf(chosen) / totalOf(cheapest(given, harm, amount))).toBeCloseTo(1, 12);
    }
  }
});

test("the drafted rules, run through Cedar, choose the cheapest option", () => {
  const bands = [
    { from: 0, to: 29, harm: 0.001 },
    { from: 30, to: 100, harm: 0.05 },
  ];
  const rules = breakEvenRules(costs, bands, { currency: "EUR", panel: "payments", group: "approvers" });
  const text = ['@id("all") permit (principal, action, resource);', ...rules.map(ruleText)].join("\n");
  expect(nodePolicyEngine().validate(text, operations)).toEqual([]);
  const policy = nodePolicyEngine().compile(text);
  for (const { from, to, harm } of bands) {
    for (const euros of [1, 30, 500, 900, 2000, 90_000, 200_000]) {
      for (const risk of [from, to]) {
        const outcome = outcomeOf(policy.evaluate(payment(`${euros}.00 EUR`, { risk })));
        expect({ allow: "none", review: "panel", hold: "person" }[outcome]).toBe(
          cheapest(costs, harm, euros * 100),
        );
      }
    }
  }
});
