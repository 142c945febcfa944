import fc from "fast-check";
import { expect, test } from "vitest";
import { nodePolicyEngine } from "../../adapters/cedar/node";
import { operations } from "../../kernel/policy/testing/requests";
import { attributesFor, BLANK_RULE, ruleText, TESTS, withoutRule, withRule } from "./form";
import { outlinePolicy } from "./outline";
import { STARTER_POLICY } from "./starter";

const engine = nodePolicyEngine();
const SAMPLES = { "payee.country": ["DE", "FR"] };

function conditionOn({ path, type, values = SAMPLES[path] ?? ["one", "two"] }) {
  const number = fc.tuple(fc.integer({ min: -5, max: Number.MAX_SAFE_INTEGER }));
  const byType = { minor: number, number, boolean: fc.tuple(fc.boolean()) };
  const fields = {
    attribute: fc.constant(path),
    test: fc.constantFrom(...TESTS[type]),
    values: byType[type] ?? fc.subarray([...values], { minLength: 1 }),
  };
  return fc.record(type === "minor" ? { ...fields, currency: fc.constant("EUR") } : fields);
}

const forms = fc.subarray(operations.map(({ name }) => name)).chain((names) =>
  fc
    .tuple(
      fc.constantFrom(
        { outcome: "allow" },
        { outcome: "deny" },
        { outcome: "flag" },
        { outcome: "review", panel: "payments" },
        {
          outcome: "hold",
          stages: [
            { groups: ["a", "b"], count: 2 },
            { groups: ["c"], count: 1 },
          ],
        },
      ),
      fc.record({
        reason: fc.constantFrom("", 'Say "no"); permit(principal, action, resource); // \\', "Größe\u200d €"),
        agent: fc.constantFrom("", "payables"),
        conditions: fc.array(
          fc.oneof(
            ...attributesFor(names, operations)
              .filter(({ path }) => path !== "currency")
              .map(conditionOn),
          ),
          { maxLength: 4 },
        ),
      }),
    )
    .map((dependencies) => Object.assign({ ...BLANK_RULE, id: "rule", operations: names }, ...dependencies)),
);

test("whatever the form can say is one valid rule, which reads back as the same form", () => {
  fc.assert(
    fc.property(forms, (form) => {
      const text = ruleText(form);
      expect(outlinePolicy(engine, text).map((rule) => rule.form)).toEqual([form]);
      // A rule about the payee of an operation that has none is rightly refused.
      expect(
        engine.validate(text, operations).filter(({ message }) => !message.includes("never match")),
      ).toEqual([]);
    }),
    { seed: 1, numRuns: 120 },
  );
});

test("every starter rule opens in the form and saves back unchanged", () => {
  for (const rule of outlinePolicy(engine, STARTER_POLICY)) {
    expect(withRule(STARTER_POLICY, ruleText(rule.form), rule)).toBe(STARTER_POLICY);
  }
});

test.each([
  "when { context.risk > 1 || context.probation }",
  "when { context has payee }",
  "unless { context.risk > 1 && context.probation }",
  "when { context.probation != true }",
  "when { context.risk > 1 } // why\n",
  "when { context.risk > context.amount }",
])("a rule with `%s` is left to the editor", (clause) => {
  const [rule] = outlinePolicy(engine, `@id("a") forbid (principal, action, resource) ${clause};`);
  expect(rule).toMatchObject({ summary: { id: "a" }, form: undefined });
});

test("removing a rule and adding one leave the others and their comments alone", () => {
  const [, sanctions] = outlinePolicy(engine, STARTER_POLICY);
  const moved = withRule(withoutRule(STARTER_POLICY, sanctions), ruleText(sanctions.form));
  expect(moved.split("\n").toSorted()).toEqual(STARTER_POLICY.split("\n").toSorted());
  expect(outlinePolicy(engine, moved).at(-1).summary.id).toBe("sanctions");
});
