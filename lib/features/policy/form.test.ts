import fc from "fast-check";
import { expect, test } from "vitest";
import { nodePolicyEngine } from "../../adapters/cedar/node";
import { NO_DECLARATIONS } from "../../kernel/policy/extras";
import { operations } from "../../kernel/policy/testing/requests";
import { TIMES_USUAL, currencyPathOf } from "./conditions";
import { attributesFor, BLANK_RULE, ruleText, testsOf, withoutRule, withRule } from "./form";
import { outlinePolicy } from "./outline";
import { STARTER_POLICY } from "./starter";

const engine = nodePolicyEngine();
const SAMPLES = { "payee.country": ["DE", "FR"] };

const vocabulary = {
  ...NO_DECLARATIONS,
  operations,
  rates: { base: "USD", rates: {} },
  attributes: { agent: { tier: "integer" }, payee: { kyc: ["verified"] }, account: { owner: "text" } },
};

function conditionOn(attribute) {
  const { path, type, values = SAMPLES[path] ?? ["one", "two"] } = attribute;
  const number = fc.tuple(fc.integer({ min: path === TIMES_USUAL ? 1 : -5, max: Number.MAX_SAFE_INTEGER }));
  const byType = { minor: number, number, boolean: fc.tuple(fc.boolean()) };
  const fields = {
    attribute: fc.constant(path),
    test: fc.constantFrom(...testsOf(attribute)),
    values: byType[type] ?? fc.subarray([...values], { minLength: 1 }),
    ...(currencyPathOf(path) && { currency: fc.constant("EUR") }),
  };
  return fc.oneof(fc.record(fields), fc.record({ ...fields, or: fc.constant(true) }));
}

const startingAfresh = (conditions) =>
  conditions.map((one, at) => (at > 0 ? one : { ...one, or: undefined }));

const forms = fc.subarray(operations.map(({ name }) => name)).chain((names) =>
  fc
    .tuple(
      fc.constantFrom(
        { outcome: "allow" },
        { outcome: "deny" },
        { outcome: "flag" },
        { outcome: "delay", delay: "2h" },
        { outcome: "review", panel: "payments", delay: "90s" },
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
        conditions: fc
          .array(
            fc.oneof(
              ...attributesFor(names, vocabulary)
                .filter(({ path }) => !path.endsWith("currency"))
                .map(conditionOn),
            ),
            { maxLength: 4 },
          )
          .map(startingAfresh),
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
        engine
          .validate(text, operations, vocabulary)
          .filter(({ message }) => !message.includes("never match")),
      ).toEqual([]);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test("every starter rule opens in the form and saves back unchanged", () => {
  for (const rule of outlinePolicy(engine, STARTER_POLICY)) {
    expect(withRule(STARTER_POLICY, ruleText(rule.form), rule)).toBe(STARTER_POLICY);
  }
});

test.each([
  "when { context.risk > 1 || (context.probation && context.duplicate) }",
  "when { context has payee && (context.risk > 1 || context.payee.payments == 0) }",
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
