import { expect, it } from "vitest";
import { isRefused } from "../../kernel/plans/language/diagnostics";
import { readForm } from "../../kernel/plans/language/form-schema";
import { lowerPlan } from "./lower/file";
import { emptyTally, generatedFor, trySeed } from "./testing/fuzz";

it("admits no generated plan that passes its reach or its bound, and never crashes", () => {
  const tally = emptyTally();
  for (let seed = 0; seed < 3000; seed++) trySeed(seed, tally);
  expect(tally.violations).toEqual([]);
  // The generator must keep reaching the cases that could go wrong.
  expect(tally.admitted).toBeGreaterThan(900);
  expect(tally.reachedCount).toBeGreaterThan(100);
  expect(tally.stoppedByGuard).toBeGreaterThan(20);
  expect(tally.carriedOn).toBeGreaterThan(3);
  expect(tally.toldOwn).toBeGreaterThan(20);
  expect(Object.keys(tally.refusals).sort()).toEqual([
    "E_BOUND",
    "E_SYNTAX",
    "E_TAINT",
    "E_TYPE",
    "E_UNDECLARED",
    "E_UNGRANTED",
  ]);
});

it("lowers only to forms that the log's schema accepts", () => {
  for (let seed = 0; seed < 300; seed++) {
    const lowered = lowerPlan(generatedFor(seed).source);
    if (!isRefused(lowered)) expect(readForm(JSON.stringify(lowered))).toEqual(lowered);
  }
});
