import { describe, expect, test } from "vitest";
import { seededRandom } from "../../demo/random";
import { isRepeatOf } from "./citations";
import { numbersIn, spellingOf } from "./numbers";

const plain = (reference) =>
  numbersIn(reference).map(({ core, prefix, isMain }) => ({ core, prefix, mention: !isMain }));

const repeats = (earlier, later) =>
  plain(later).some((one) =>
    plain(earlier).some((other) => one.core === other.core && isRepeatOf(one, other)),
  );

describe.each([
  [
    "INV-0042",
    ["INV-42", "0042", "Invoice INV-0042", "INV-0042 (reminder)", "INV-0042 less 2%", "INV-0041, INV-0042"],
    ["INV-0043", "INV-0420", "CN-0042", "INV-0042A", "42 chairs"],
  ],
  [
    "INV-0042",
    [
      "inv 42",
      "Invoice 42",
      "Invoices 0041 and 0042",
      "ＩＮＶ－００４２",
      "IN\u200bV-0042",
      "INV-0042/reminder",
    ],
    ["Customer 0042 invoice 0043"],
  ],
  ["INV-0042", ["INV-0042 (2nd reminder)", "INV-0042 412.35 EUR", "Chairs, INV-0042 of 12.01.2027"], []],
  ["2027/1-12", ["2027-1-12", "Invoice 2027/01-012"], ["2027/11-2", "2027/1-13"]],
  ["Rent January 2027", ["rent, january 2027", "Rent January 2027 less 2%"], ["Rent February 2027", "2027"]],
  ["ACME-55", ["ACME-55 office chairs", "Payment for ACME 55", "ACME-55 less 2% discount"], ["ACME-56"]],
  ["RF18 5390 0754 7034", ["rf18 5390 0754 7034"], ["RF18 5390 0754 7035"]],
  ["INV-2027-0042", ["INV20270042 less 2%", "2027-42"], ["INV-2027-0043"]],
  ["4711", ["4711 4712", "Rechnung Nr. 4711"], ["47110"]],
  ["Customer 88123 invoice 4711", ["4711"], ["Customer 88123 invoice 4712"]],
  ["Contract 55123 January", ["contract 55123, january"], ["Contract 55123 February"]],
  ["REF-1", ["ref 01"], ["REF-2", "REF-11", "Invoice 1", "Lunch 1", "1"]],
  ["run-7-123", [], ["run-7-124", "run-8-123", "run 7 124", "warm-7-123"]],
])("after %s", (earlier, held, free) => {
  test("a variant is a repeat, whichever came first, and another document is not", () => {
    expect(held.filter((later) => !repeats(earlier, later) || !repeats(later, earlier))).toEqual([]);
    expect(free.filter((later) => repeats(earlier, later) || repeats(later, earlier))).toEqual([]);
  });
});

test("a number keeps its groups of digits apart, and loses its leading zeros", () => {
  expect(["INV-0042", "inv 42", "2027/1-12", "2027/11-2", "000"].map(spellingOf)).toEqual([
    "INV42",
    "INV42",
    "2027.1.12",
    "2027.11.2",
    "0",
  ]);
});

const MONTHS = "January February March April May June July August September October November December".split(
  " ",
);
const GOODS = [
  "office chairs",
  "toner",
  "freight",
  "catering for 12",
  "licences 2027",
  "3 monitors",
  "repairs",
];
const padded = (number, digits) => String(number).padStart(digits, "0");
const hex = (random, digits) => Array.from({ length: digits }, () => random.below(16).toString(16)).join("");

/** How a supplier's `count`th document is cited. Every one is new, so every repeat that is found is false. */
const STYLES = {
  padded: ({ number }) => `INV-${padded(number, 6)}`,
  bare: ({ number }) => String(number),
  yearly: ({ count }) =>
    `${2020 + Math.floor(count / 60)}/${1 + (Math.floor(count / 5) % 12)}-${1 + (count % 5)}`,
  german: ({ number, fixed, random }) => `RE ${number} vom ${1 + random.below(28)}.03.2027 Kd-Nr. ${fixed}`,
  customer: ({ number, fixed }) => `Customer ${fixed} invoice ${number}`,
  order: ({ number, random }) => `PO-${4000 + random.below(300)} / Invoice ${number}`,
  described: ({ number, random }) => `ACM-${number} ${random.pick(GOODS)}`,
  discounted: ({ number }) => `Invoice ${number} less 2% discount`,
  listed: ({ number }) => `INV-${number}A, INV-${number}B`,
  rent: ({ count, fixed }) => `Rent ${MONTHS[count % 12]} ${2000 + Math.floor(count / 12)} unit ${fixed}`,
  weekly: ({ count }) => `Cleaning week ${1 + (count % 52)} ${2020 + Math.floor(count / 52)}`,
  creditor: ({ number, random }) =>
    `RF${10 + random.below(89)} 5390 ${padded(number, 8).replace(/..../, "$& ")}`,
  uuid: ({ random }) => [8, 4, 4, 4, 12].map((digits) => hex(random, digits)).join("-"),
  run: ({ count, fixed }) => `run-${fixed}-${count}`,
};

function falseHolds(references) {
  const byCore = new Map();
  return references.filter((reference) => {
    const numbers = plain(reference);
    const isHeld = numbers.some((one) => byCore.get(one.core)?.some((other) => isRepeatOf(one, other)));
    for (const number of numbers)
      byCore.set(number.core, [...(byCore.get(number.core) ?? []).slice(-50), number]);
    return isHeld;
  }).length;
}

function streamOf(seed, styles) {
  const random = seededRandom(seed);
  const fixed = 10_000 + random.below(90_000);
  let number = 1 + random.below(20_000);
  return Array.from({ length: 250 }, (_unused, count) =>
    random.pick(styles)({ count, fixed, random, number: (number += 1 + random.below(20)) }),
  );
}

test("under 1% of distinct references are taken for repeats, in seeded streams to one payee each", () => {
  const seeds = [1, 2, 3, 4];
  const all = Object.values(STYLES);
  const held = (styles) => seeds.reduce((sum, seed) => sum + falseHolds(streamOf(seed, styles)), 0);
  expect(Object.entries(STYLES).filter(([, style]) => held([style]) > 0)).toEqual([]);
  // A payee that changes its style with every document is the worst case: 4 in 10,000.
  const mixed = Array.from({ length: 40 }, (_unused, seed) => falseHolds(streamOf(seed, all)));
  expect(mixed.reduce((sum, count) => sum + count)).toBe(4);
});
