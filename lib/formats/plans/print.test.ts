import { expect, it } from "vitest";
import { isRefused } from "../../kernel/plans/language/diagnostics";
import { lowerLibrary, lowerPlan } from "./lower/file";
import { printModule } from "./print";
import { generatedFor } from "./testing/fuzz";

const withoutPlaces = (form) => JSON.stringify(form, (key, value) => (key === "at" ? undefined : value));

function expectFaithful(functions) {
  const printed = printModule({ imports: [], types: [], functions });
  expect(withoutPlaces(lowerLibrary(printed).functions), printed).toBe(withoutPlaces(functions));
}

it("prints for approvers code that lowers to the very form that runs", () => {
  const plans = Array.from({ length: 400 }, (_unused, seed) => generatedFor(seed))
    .filter(({ kind }) => kind === "plain")
    .map(({ source }) => lowerPlan(source))
    .filter((plan) => !isRefused(plan));
  expect(plans.length).toBeGreaterThan(200);
  for (const { functions, main } of plans)
    expectFaithful([...functions, { name: "main", exported: true, routine: main }]);
});

it.each(["`Invoice ${a}`", "`\\` \\${a} \\\\ \\n ${a}`", '"a\\u2028b"', "(a ?? 1) - (2 - -3)"])(
  "keeps %s as it is",
  (value) => {
    expectFaithful(lowerLibrary(`export function f(a) { return ${value}; }`).functions);
  },
);
