import { expect, test } from "vitest";
import { DEFAULT_WEIGHTS, scoreRisk, withNameCheck } from "./risk-score";

const PAYEE = {
  payments: 3,
  largestMinor: 100n,
  split: false,
  detailsChanged: false,
  detailsAgeDays: 400,
  foreign: false,
  nameCheck: "match",
};
const PLAIN = {
  minor: 100n,
  capMinor: undefined,
  usedPercent: 50,
  duplicate: false,
  outsideText: false,
  probation: false,
};
const riskOf = (facts, payee) =>
  scoreRisk({ ...PLAIN, ...facts, payee: { ...PAYEE, ...payee } }, DEFAULT_WEIGHTS);

test.each([
  [{}, {}, {}],
  [{ amount_vs_grant: 5 }, { capMinor: 400n }, {}],
  [{ amount_vs_history: 10 }, { minor: 200n }, {}],
  [{ amount_vs_history: 20 }, { minor: 2n ** 53n - 1n }, {}],
  [{ new_payee: 15 }, {}, { payments: 0, largestMinor: 0n }],
  [{ changed_details: 40 }, {}, { detailsChanged: true, detailsAgeDays: 29 }],
  [{}, {}, { detailsChanged: true, detailsAgeDays: 30 }],
  [{ name_check: 40 }, {}, { nameCheck: "no_match" }],
  [{ name_check: 20 }, {}, { nameCheck: "close_match" }],
  [{ name_check: 10 }, {}, { nameCheck: "not_possible" }],
  [{ duplicate: 35 }, { duplicate: true }, {}],
  [{ split_payments: 20 }, {}, { split: true }],
  [{ spending_speed: 5 }, { usedPercent: 75 }, {}],
  [{ country: 10 }, {}, { foreign: true }],
  [{ outside_text: 15 }, { outsideText: true }, {}],
  [{ new_model: 10 }, { probation: true }, {}],
])("case %# gives %j", (factors, facts, payee) => {
  expect(riskOf(facts, payee)).toEqual({ factors, score: Object.values(factors)[0] ?? 0 });
});

test("the score stops at 100, and a new name check gives what scoring afresh would", () => {
  const facts = [{ duplicate: true }, { detailsChanged: true, detailsAgeDays: 0 }];
  const riskWith = (nameCheck) => riskOf(facts[0], { ...facts[1], nameCheck });
  expect(riskWith("no_match").score).toBe(100);
  for (const nameCheck of ["match", "close_match", "not_possible"])
    expect(withNameCheck(riskWith("no_match"), nameCheck, DEFAULT_WEIGHTS)).toEqual(riskWith(nameCheck));
});
