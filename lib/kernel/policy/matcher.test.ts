import fc from "fast-check";
import { expect, test } from "vitest";
import { loadNodeCedar } from "../../adapters/cedar/node";
import { hostCedar } from "./cedar";
import { createMatcher } from "./matcher";
import { parseRule } from "./parse";
import { splitRules } from "./source";

const plain = loadNodeCedar();
let calls = 0;
const host = hostCedar(() => {
  const cedar = loadNodeCedar();
  return { ...cedar, statefulIsAuthorized: (call) => (calls++, cedar.statefulIsAuthorized(call)) };
});

function matcherFor(texts) {
  const rules = splitRules(texts.join("\n")).map((source) => parseRule(host, source));
  return createMatcher(host, rules, ({ matched, failed }) => ({
    matched: matched.sort(),
    failed: failed.sort(),
  }));
}

// Few values, so that requests collide in the cache, and of every type, so that rules fail.
const join = (...parts) =>
  fc
    .tuple(...parts.map((part) => (typeof part === "string" ? fc.constant(part) : part)))
    .map((all) => all.join(" "));
const path = fc.constantFrom(
  "context.n",
  "context.n",
  "context.s",
  "context.b",
  "context.p.n",
  "context.p.s",
  "context.set",
  "context.p",
  "principal.n",
);
const literal = fc.constantFrom("-2", "0", "1", "3", '"a"', '"b"', '"1"', "true", "false");
const operator = fc.constantFrom("==", "==", "==", "!=", "<", "<=", ">", ">=");
const atom = fc.oneof(
  { weight: 8, arbitrary: join(path, operator, literal) },
  { weight: 2, arbitrary: join(literal, operator, path) },
  {
    weight: 3,
    arbitrary: fc.constantFrom(
      "context has p",
      "context has p.n",
      "context.p has s",
      "context.b",
      "context has s",
    ),
  },
  join("[", literal, ",", literal, "].contains(", path, ")"),
  join(path, ".contains(", literal, ")"),
  join(path, operator, path),
  join(path, operator, fc.constantFrom("2 *", "-1 *", "4611686018427387 *"), path),
  join(path, "* 4611686018427387 * 1000 >", literal),
  join(path, 'like "a*"'),
  join("{ Var:", path, "}.Var ==", literal),
  fc.constantFrom(
    'principal == Agent::"a"',
    "principal is Agent",
    "principal.name == 1",
    "principal has n",
    'Agent::"a".n == 1',
    "(if true then principal else principal) has n",
    "context == {}",
    "context.set.isEmpty()",
  ),
);
const condition = fc.oneof(
  { weight: 8, arbitrary: atom },
  join("(", atom, "||", atom, ")"),
  join("!(", atom, ")"),
  join("(if", atom, "then", atom, "else", atom, ")"),
);
const clause = join(
  fc.constantFrom("when {", "when {", "when {", "unless {"),
  fc.array(condition, { minLength: 1, maxLength: 3 }).map((all) => all.join(" && ")),
  "}",
);
const rule = join(
  fc.constantFrom(
    "(principal,",
    "(principal,",
    '(principal == Agent::"a",',
    '(principal in Agent::"b",',
    '(principal == Other::"a",',
  ),
  fc.constantFrom("action,", "action,", 'action == Action::"x",', 'action in [Action::"x", Action::"y"],'),
  "resource)",
  fc.array(clause, { maxLength: 2 }).map((all) => all.join(" ")),
  ";",
);

const number = fc.integer({ min: -3, max: 5 });
const text = fc.constantFrom("a", "b", "ab", "1", "=a", "true");
const mostly = (usual) =>
  fc.oneof({ weight: 12, arbitrary: usual }, number, text, fc.boolean(), fc.constant([1]));
const partial = (fields) => fc.record(fields, { requiredKeys: [], noNullPrototype: true });
const request = fc.record({
  principal: fc.constantFrom(
    { type: "Agent", id: "a" },
    { type: "Agent", id: "b" },
    { type: "Other", id: "a" },
  ),
  action: fc.constantFrom("x", "y", "z").map((id) => ({ type: "Action", id })),
  resource: fc.constant({ type: "Realm", id: "this" }),
  attributes: partial({ n: mostly(number) }),
  context: partial({
    n: mostly(number),
    s: mostly(text),
    b: mostly(fc.boolean()),
    set: mostly(fc.subarray(["a", "b", 1])),
    p: mostly(partial({ n: mostly(number), s: mostly(text) })),
  }),
});

test("slicing and caching find exactly the matches and errors that plain Cedar finds", () => {
  const seen = { requests: 0, matched: 0, failed: 0, unasked: 0 };
  const rules = fc.array(fc.tuple(fc.constantFrom("permit", "forbid"), rule), { minLength: 1, maxLength: 5 });
  fc.assert(
    fc.property(rules, fc.array(request, { minLength: 50, maxLength: 50 }), (policy, requests) => {
      const match = matcherFor(policy.map((parts) => parts.join(" ")));
      const staticPolicies = Object.fromEntries(policy.map(([, body], index) => [index, `permit ${body}`]));
      plain.preparsePolicySet("plain", { staticPolicies });
      for (const each of requests) {
        const { attributes, ...call } = each;
        const { reason, errors } = plain.statefulIsAuthorized({
          ...call,
          entities: [{ uid: each.principal, attrs: attributes, parents: [] }],
          preparsedPolicySetId: "plain",
        }).response.diagnostics;
        const before = calls;
        expect(match(each)).toEqual({
          matched: reason.map(Number).sort(),
          failed: errors.map(({ policyId }) => Number(policyId)).sort(),
        });
        seen.requests++;
        seen.matched += Math.sign(reason.length);
        seen.failed += Math.sign(errors.length);
        seen.unasked += calls === before;
      }
    }),
    { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 150) },
  );
  for (const count of Object.values(seen)) expect(count).toBeGreaterThan(seen.requests / 10);
}, 600_000);

const ask = (match, context, id = "a") =>
  match({
    principal: { type: "Agent", id },
    action: { type: "Action", id: "x" },
    resource: { type: "Realm", id: "this" },
    context,
    attributes: { tier: context.n % 3 },
  });

test("numbers between two literals share one call to Cedar, whatever else differs", () => {
  const match = matcherFor([
    "permit (principal, action, resource) when { context.n > 10 && context.n <= 500 };",
  ]);
  const before = calls;
  for (let n = 0; n < 1000; n++)
    expect(ask(match, { n, s: `${n}` }).matched.length).toBe(Number(n > 10 && n <= 500));
  expect(calls - before).toBe(5);
});

test("a comparison with the median, and an agent's attribute, cost a call for each way that they can come out", () => {
  const match = matcherFor([
    "permit (principal, action, resource) when { context.n > 3 * context.p.n || principal.tier > 5 };",
  ]);
  const before = calls;
  for (let n = 0; n < 1000; n++)
    expect(ask(match, { n, p: { n: n % 200 } }, `agent-${n}`).matched.length).toBe(Number(n > 3 * (n % 200)));
  expect(calls - before).toBe(3);
});

test("rules about other agents and other payees are never given to Cedar", () => {
  const match = matcherFor(
    Array.from({ length: 100 }, (_, index) => [
      `permit (principal == Agent::"a${index}", action, resource);`,
      `forbid (principal, action, resource) when { context has p && context.n > 1 && context.p.s == "p${index}" };`,
    ]).flat(),
  );
  const before = calls;
  expect(ask(match, { n: 2, p: { s: "p1" } }, "a2").matched).toEqual([3, 4]);
  expect(ask(match, { n: 2 }, "stranger").matched).toEqual([]);
  expect(calls - before).toBe(2);
});
