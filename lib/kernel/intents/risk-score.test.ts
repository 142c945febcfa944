import { expect, test } from "vitest";
import { DEFAULT_WEIGHTS, scoreRisk, weightsUnder, withNameCheck } from "./risk-score";

const PAYEE = {
  payments: 3,
  largestMinor: 100n,
  medianMinor: 50n,
  split: false,
  detailsChanged: false,
  detailsAgeDays: 400,
  foreign: false,
  nameCheck: "match",
};
const PLAIN = {
  minor: 100n,
  euroCents: 100n,
  denials: 0,
  capMinor: undefined,
  usedPercent: 50,
  duplicate: false,
  outsideText: false,
  probation: false,
};
const riskOf = (facts, payee, rules) =>
  scoreRisk({ ...PLAIN, ...facts, payee: { ...PAYEE, ...payee } }, DEFAULT_WEIGHTS, rules);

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
])("under version 1, case %# gives %j", (factors, facts, payee) => {
  expect(riskOf(facts, payee, 1)).toEqual({ factors, score: Object.values(factors)[0] ?? 0 });
});

test.each([
  [
    "a hotel bill abroad, near its grant's cap",
    20,
    { capMinor: 110n, usedPercent: 90, probation: true },
    { payments: 0, largestMinor: 0n, foreign: true, nameCheck: "not_possible" },
  ],
  ["the same hotel again", 0, { capMinor: 110n }, { foreign: true }],
  [
    "a resubmission at twice the payee's largest",
    100,
    { minor: 200n, resubmitted: true },
    { rejected: true },
  ],
  [
    "412,000 EUR under a cap of 250,000",
    100,
    { minor: 41_200_000n, euroCents: 41_200_000n, capMinor: 25_000_000n },
    {},
  ],
  ["twice the largest", 35, { minor: 200n }, {}],
  ["twice the largest, for a bill of that much", 17, { minor: 200n, record: "covered" }, {}],
  ["five times the median", 17, { minor: 100n }, { medianMinor: 20n }],
  ["more than its bill", 35, { record: "exceeded" }, {}],
  ["no bill", 10, { record: "missing" }, {}],
  ["the third try within an hour", 10, { denials: 2 }, {}],
])("%s scores %i", (_name, score, facts, payee) => expect(riskOf(facts, payee).score).toBe(score));

test("of the weights published under version 1, those that admins had changed still count", () => {
  const published = { ...weightsUnder(1, DEFAULT_WEIGHTS), duplicate: 90, new_model: 0 };
  expect(weightsUnder(2, published)).toEqual({ ...DEFAULT_WEIGHTS, duplicate: 90 });
});

test("the score stops at 100, and a new name check gives what scoring afresh would", () => {
  const facts = [{ duplicate: true }, { detailsChanged: true, detailsAgeDays: 0 }];
  const riskWith = (nameCheck) => riskOf(facts[0], { ...facts[1], nameCheck });
  expect(riskWith("no_match").score).toBe(100);
  for (const nameCheck of ["match", "close_match", "not_possible"])
    expect(withNameCheck(riskWith("no_match"), nameCheck, DEFAULT_WEIGHTS)).toEqual(riskWith(nameCheck));
});
