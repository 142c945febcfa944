import { expect, test } from "vitest";
import { nodePolicyEngine } from "../../../adapters/cedar/node";
import { DEMO_POLICY } from "../../../demo/sample-bank";
import { DEFAULT_WEIGHTS } from "../../../kernel/intents/risk-score";
import { bareRealm } from "../../../kernel/testing/bare-realm";
import { openRig } from "../../../testing/rig";
import { outlinePolicy } from "../outline";
import { STARTER_POLICY } from "../starter";
import { valueInEuros } from "../value-in-euros";
import { vocabularyOf } from "../vocabulary";
import { cautionsIn } from "./cautions";
import { problemsIn } from "./slips";

const engine = nodePolicyEngine();
const member = (signingLimits = "any", barredFrom = []) => ({
  groups: [{ id: "approvers", signingLimits }],
  barredFrom,
});
const vocabulary = {
  ...vocabularyOf(bareRealm().state),
  attributes: { agent: { team: "text" }, payee: { kyc: ["verified"] }, account: {} },
  textValues: { "principal.team": ["support"] },
  currencies: ["EUR", "JPY"],
  groups: ["approvers"],
  approvers: [member(), member()],
};
const rule = (condition, annotations = "") =>
  `@id("r") ${annotations} forbid (principal, action == Action::"payments.send", resource) when { ${condition} };`;
const EUR = 'context.currency == "EUR" && context.amount > 10000000';

test.each([
  [rule('context.payee.country == "UK"'), /never "UK".*Write "GB"/],
  [rule('["DE", "ZZ"].contains(context.payee.country)'), /never "ZZ"/],
  [rule('context.payee.id == "acmee"'), /no such payee/],
  [rule('context.params.payee == "acmee"'), /no such payee/],
  [rule('context.params.from == "mian"'), /no such account/],
  [rule('context.account.id != "mian"'), /no such account/],
  [rule('principal == Agent::"bott"'), /no agent "bott"/],
  ['@id("r") forbid (principal == Agent::"bott", action, resource);', /no agent "bott"/],
  [rule('context.payee.attributes.kyc == "verfied"'), /never "verfied"/],
  [rule("context.time.hour < 8 && context.time.hour >= 18"), /never matches/],
  [rule("context.time.hour > 23"), /never matches/],
  [rule("context.risk > 100 || context.amount < 0"), /never matches/],
  [rule("context.risk > 5 && context.risk < 6"), /never matches/],
  [rule('context.currency == "EUR" && context.currency == "USD"'), /never matches/],
  [rule("context.probation && !context.probation"), /never matches/],
  [rule("context.amount > 10000000", '@reason("Above 100,000.00 EUR")'), /10,000,000 JPY/],
  [rule(EUR, '@reason("Above 10,000 EUR")'), /says 10,000 EUR, but the rule tests 100,000.00 EUR/],
  [rule(EUR, '@reason("Above USD 100,000")'), /says USD 100,000/],
  [rule(EUR, '@reason("Above €50k")'), /says €50k/],
  [rule("context.risk > 1", '@reason("Above 5.00 EUR")'), /no such amount/],
  [
    rule("context.payee.detailsAgeDays < 14", '@reason("In the last 30 days")'),
    /“30 days”, but the rule has 14/,
  ],
  [rule("context.risk >= 50", '@reason("The risk score is 70 or more")'), /has 50/],
  [rule(EUR, '@reason("Needs two people") @hold("approvers:1")'), /“two people”/],
  [rule(EUR, '@reason("Waits two hours") @delay("1h")'), /“two hours”/],
])("%s is refused", (text, message) => {
  expect(problemsIn(engine, text, vocabulary).map((problem) => problem.message)).toEqual([
    expect.stringMatching(message),
  ]);
});

test.each([
  STARTER_POLICY,
  DEMO_POLICY,
  rule('context.payee.country == "GB" && context.payee.id != "acme" && principal != Agent::"later"'),
  rule("context.time.hour < 8 || context.time.hour >= 18"),
  rule("context.risk > 5 && context.risk < 7"),
  rule('principal.team != "a" && principal.team != "b"'),
  ...["100,000.00 EUR", "EUR 100000", "100.000,00 €", "100 000 EUR", "€100k", "ISO 20022 and SOX 404"].map(
    (said) => rule(EUR, `@reason("Above ${said}.")`),
  ),
])("rule %# is accepted", (text) => expect(problemsIn(engine, text, vocabulary)).toEqual([]));

test("a reason may name the only currency that the realm has", () => {
  const text = rule("context.amount > 30000", '@reason("Above 300.00 EUR")');
  expect(problemsIn(engine, text, { ...vocabulary, currencies: ["EUR"] })).toEqual([]);
});

const TWO = rule(EUR, '@hold("approvers:2")');

test.each([
  [TWO, {}, undefined],
  [TWO, { approvers: [member()] }, /needs 2 approvers, and only 1 could/],
  [TWO, { approvers: [member(), member(["100000.00 EUR"])] }, /only 1 could/],
  [TWO, { approvers: [member(), member(["100000.01 EUR"])] }, undefined],
  [TWO, { approvers: [member(), member("any", ["bot"])] }, /too few are left for the agent bot/],
  [rule(EUR, '@hold("approvers:2 > approvers:1")'), {}, /needs 3 approvers/],
  [rule(EUR, '@hold("tresury")'), {}, /tresury, which does not exist/],
  [rule('context.payee.groups.contains("blocked")'), {}, /no payee is in/],
  [rule('principal.team == "Support"'), {}, /nothing has/],
  [rule("context.amount > 100000"), {}, /1,000.00 EUR but 100,000 JPY/],
  [rule("context.base > 100000"), {}, /no rates are set/],
])("caution %#", (text, realm, message) => {
  expect(cautionsIn(engine, text, { ...vocabulary, ...realm })).toEqual(
    message ? [expect.stringMatching(message)] : [],
  );
});

test("version 1's starter rules become today's, and a rule that names its currency stays", () => {
  const inEuros = (text) => valueInEuros(text, outlinePolicy(engine, text));
  expect(inEuros(STARTER_POLICY.replaceAll("context.inEuros", "context.amount"))).toBe(STARTER_POLICY);
  expect(inEuros(TWO)).toBe(TWO);
});

test("nobody can sign a rule on a mistyped payee", async () => {
  const { cast } = await openRig();
  const text = rule('context.payee.id == "acmee"');
  expect(await cast.change({ kind: "policy.publish", text, weights: DEFAULT_WEIGHTS })).toMatchObject({
    code: "invalid_policy",
  });
});
