import { describe, expect, test } from "vitest";
import { loadNodeCedar, nodePolicyEngine } from "../../adapters/cedar/node";
import { STARTER_POLICY } from "../../features/policy/starter";
import { createPolicyEngine } from "./engine";
import { operations, payment } from "./testing/requests";

const engine = nodePolicyEngine();
const PERMIT = '@id("all") permit (principal, action, resource);\n';
const forbid = (condition, annotations = "", id = "rule") =>
  `@id("${id}") ${annotations} forbid (principal, action, resource) when { ${condition} };\n`;

function evaluate(text, request = payment()) {
  expect(engine.validate(text, operations)).toEqual([]);
  return engine.compile(text).evaluate(request);
}

describe("the starter rules", () => {
  test.each([
    ["an ordinary payment", payment(), []],
    ["an operation with no payee", payment("80.00 EUR", { operation: operations[1], payee: null }), []],
    ["a small first payment", payment("1000.00 EUR", { payee: { payments: 0 } }), []],
    ["a sizeable first payment", payment("1000.01 EUR", { payee: { payments: 0 } }), ["first-payment"]],
    [
      "new details",
      payment("1.00 EUR", { payee: { detailsChanged: true, detailsAgeDays: 13 } }),
      ["changed-details"],
    ],
    ["another name", payment("1.00 EUR", { payee: { nameCheck: "no_match" } }), ["name-mismatch"]],
    ["a first payment of 900 euros in yen", payment("150000 JPY", { payee: { payments: 0 } }), []],
    ["one of 1,200 euros in yen", payment("200000 JPY", { payee: { payments: 0 } }), ["first-payment"]],
    ["60,000 euros in dinars", payment("20000.000 KWD"), []],
    ["120,000 euros in pounds", payment("100000.00 GBP"), ["large-amount"]],
    [
      "yen at the realm's own rate",
      payment("10000001 JPY", { realm: { rates: { base: "USD", rates: { JPY: "0.02", EUR: "2" } } } }),
      ["large-amount"],
    ],
    ["gold", payment("1 XAU"), ["large-amount"]],
    ["a new model", payment("1.00 EUR", { probation: true }), ["probation"]],
    ["outside text", payment("1.00 EUR", { origins: ["author", "external"] }), ["outside-text"]],
    ["a large, risky payment", payment("100000.01 EUR", { risk: 70 }), ["high-risk", "large-amount"]],
  ])("%s", (_name, request, rules) => {
    expect(evaluate(STARTER_POLICY, request).obligations.map(({ rule }) => rule)).toEqual(rules);
  });

  test("deny a sanctioned payee, whatever else would hold the payment", () => {
    const result = evaluate(STARTER_POLICY, payment("1.00 EUR", { risk: 99, payee: { screening: "hit" } }));
    expect(result).toEqual({ effect: "deny", code: "forbidden", rules: ["sanctions"] });
  });

  test("suit an empty catalogue", () => expect(engine.validate(STARTER_POLICY, [])).toEqual([]));
});

test("nothing is allowed without a permit, and a hold is not one", () => {
  expect(evaluate("")).toMatchObject({ code: "no_permit" });
  expect(evaluate(forbid("context.amount > 1", '@hold("ops")'))).toMatchObject({ code: "no_permit" });
});

test("obligations add up, in the order of their rules' ids", () => {
  const text =
    PERMIT +
    forbid("context.risk > 1", '@hold("ops:1 > treasury | finance:2") @flag', "b") +
    forbid('context.currency == "EUR"', '@review("payments")', "a");
  const stages = [
    { groups: ["ops"], count: 1 },
    { groups: ["treasury", "finance"], count: 2 },
  ];
  expect(evaluate(text)).toEqual({
    effect: "allow",
    rules: ["a", "all", "b"],
    obligations: [
      { kind: "review", rule: "a", panel: "payments" },
      { kind: "hold", rule: "b", stages },
      { kind: "flag", rule: "b" },
    ],
  });
});

test("rules read parameters", () => {
  const text = `@id("own") permit (principal == Agent::"payables", action == Action::"payments.send", resource)
    when { context.params.from == "operating" && context.params.amount.minor == 8000 && context.payee.country == "DE" }
    unless { context.params has executeOn };`;
  expect(evaluate(text).effect).toBe("allow");
  expect(evaluate(text, payment("80.01 EUR")).effect).toBe("deny");
  expect(evaluate(text, payment("80.00 EUR", { agent: "other" })).effect).toBe("deny");
});

test("a forbid that overflows denies although a permit matches", () => {
  const result = evaluate(PERMIT + forbid("context.amount * 9007199254740991 < 0", "@flag"));
  expect(result).toEqual({ effect: "deny", code: "policy_error", rules: ["rule"] });
});

test("an exposure that Cedar would round denies", () => {
  const request = payment("1.00 EUR", { exposure: { minor: 2n ** 53n + 1n, currency: "EUR" } });
  expect(evaluate(PERMIT, request)).toMatchObject({ code: "policy_error" });
});

test("text that does not parse denies everything", () => {
  expect(engine.compile(`${PERMIT}forbid (`).evaluate(payment())).toMatchObject({ code: "policy_error" });
});

test("Cedar is loaded afresh after each throw, and then answers again", () => {
  let loads = 0;
  const policy = createPolicyEngine(() => (loads++, loadNodeCedar())).compile(
    PERMIT + forbid('context.currency like "U*"'),
  );
  const broken = payment("1.00 EUR", { exposure: { minor: 1n, currency: "\ud800" } });
  expect(policy.evaluate(broken)).toMatchObject({ code: "policy_error" });
  expect(policy.evaluate(payment("1.00 USD"))).toMatchObject({ code: "forbidden" });
  expect(loads).toBe(3);
});

describe("validation", () => {
  const chain = (terms) =>
    Array.from({ length: terms }, (_, index) => `context.risk == ${index}`).join(" || ");

  test.each([
    ["permit (principal, action, resource);", /needs an id/],
    [PERMIT + PERMIT, /already has the id "all"/],
    [forbid("context.risk > 1", '@hodl("ops:1")'), /Unknown annotation @hodl/],
    ['@id("a") @hold("ops:1") permit (principal, action, resource);', /belongs on a forbid/],
    [forbid("context.risk > 1", '@hold("ops:0")'), /Write @hold/],
    [forbid("context.risk > 1", "@hold"), /Write @hold/],
    [forbid("context.risk > 1", '@delay("2 hours")'), /Write @delay/],
    [forbid("context.risk > 1", '@delay("31d")'), /at most 30 days/],
    [forbid('principal.department == "a"'), /department.*not found/],
    [forbid('context.time.weekday == "monday"'), /never "monday"/],
    [forbid("context.risk > 1", "@review"), /Name a panel/],
    [forbid("context.risk > 1", "@reason"), /A reason is one line/],
    [forbid("context.amuont > 1"), /amuont.*did you mean `amount`/],
    [forbid("context.payee.payments == 0"), /context has payee/],
    [forbid("context has payeee"), /can never match/],
    [forbid('context.currency == "eur"'), /never "eur"/],
    [forbid('context.origins.contains("outside")'), /never "outside"/],
    [forbid('context has payee && context.payee.nameCheck != "mach"'), /never "mach"/],
    [forbid('context.params has from && context.params.from == "a"'), /names its operations/],
    [forbid("context.amount > 9007199254740992"), /at most 9007199254740991/],
    [forbid(chain(60)), /more than 50 conditions/],
    [forbid(chain(4000)), /more than 50 conditions/],
    [forbid(`${"(".repeat(500)}true${")".repeat(500)}`), /nest at most/],
    ['@id("a") permit (principal == ?principal, action, resource);', /template/],
    [
      '@id("a") permit (principal, action == Action::"payment.send", resource);',
      /did you mean.*payments\.send/,
    ],
    [
      '@id("a") permit (principal, action == Action::"payments.send", resource) when { context.params.reference == "x" };',
      /reference.*not found/,
    ],
    [PERMIT.replace(";", ""), /end of input/],
    [PERMIT.repeat(5001), /at most 5000 rules/],
    ["// \ud800", /unpaired surrogate/],
  ])("refuses mistake %#", (text, message) => {
    expect(engine.validate(text, operations).map((problem) => problem.message)).toEqual([
      expect.stringMatching(message),
    ]);
  });

  test("counts positions in characters, past comments and strings that hold semicolons", () => {
    const text = `// ünï; "\r\n${PERMIT}@id("b") @reason("€; //") forbid (principal, action, resource) when { context.nope };`;
    const column = text.split("\n")[2].indexOf("context.nope") + 1;
    expect(engine.validate(text, operations)).toMatchObject([{ line: 3, column, rule: "b" }]);
  });

  test("the deepest rule that it accepts keeps evaluating", () => {
    const text = PERMIT + forbid(`${chain(49)} || context.amount + 1 == 0`);
    expect(engine.validate(text, operations)).toEqual([]);
    for (let cents = 1; cents <= 1500; cents++) {
      expect(engine.compile(text).evaluate(payment(`${cents} JPY`, { risk: 99 })).effect).toBe("allow");
    }
  });
});
