import { expect, test } from "vitest";
import { ruleOn } from "../intents/propose-intent";
import { arriving } from "../intents/sources";
import { bareRealm, gist } from "../testing/bare-realm";
import { nodePolicyEngine } from "../../adapters/cedar/node";
import { outcomeOf, requestOf } from "./cases";
import { operations } from "./testing/requests";

const SEND = 'action == Action::"payments.send"';
const BOTH = 'action in [Action::"payments.send", Action::"payments.refund"]';
const PERMIT = '@id("all") permit (principal, action, resource);';
const deny = (condition, scope = SEND) =>
  `${PERMIT} @id("no") forbid (principal, ${scope}, resource) when { ${condition} };`;
const hold = (condition, scope = SEND, annotation = '@hold("treasury:2")') =>
  deny(condition, scope).replace("forbid", `${annotation} forbid`);

function decide(text, kind, rules = 2) {
  const realm = bareRealm(rules);
  realm.state.policy = { ...realm.state.policy, text };
  const proposal = realm.onRecord(kind, { payer: "acme" });
  return gist(ruleOn(realm.state, arriving(realm.state, proposal, realm.context.time), realm.context));
}

test.each([
  [deny('context.payee.id == "acme"'), "denied no", "denied no"],
  [deny('context.params.payee == "acme"'), "denied no", "denied no"],
  [deny('context.payee.country == "DE"'), "denied no", "denied no"],
  [deny('context.payee.country == "FR"'), "authorized", "authorized"],
  [deny('context.params.from == "main" && context.params.amount.minor > 1'), "denied no", "denied no"],
  [deny("context.base > 1"), "held no_rate", "held no_rate"],
  [deny('principal == Agent::"bot"'), "denied no", "authorized"],
  [hold("context.amount > 1"), "held no", "held no"],
  [hold('principal == Agent::"bot"'), "held no", "held no"],
  [hold("context.amount < 1"), "authorized", "authorized"],
  [hold("context.base > 1"), "held no no_rate", "held no no_rate"],
  [hold('context.params.urgency == "high"'), "held no", "held no"],
  [hold("context.amount > 1", SEND, '@delay("2h")'), "scheduled no", "scheduled no"],
  [hold(`${SEND} && context.amount > 1`, BOTH), "held no", "authorized"],
  [deny('context.payee.id == "acme"', 'action == Action::"transfers.internal"'), "authorized", "authorized"],
  [deny(`${SEND} && context.payee.id == "acme"`, BOTH), "denied no", "authorized"],
])("a repair and a refund under rule %#", (text, repair, refund) => {
  expect([decide(text, "repair"), decide(text, "refund")]).toEqual([repair, refund]);
});

test("version 1 decided by the operation's name alone", () => {
  expect(decide(deny("context.amount > 1"), "repair", 1)).toBe("authorized");
});

test("a standing order is denied or held as one payment of its whole value, and a tried refund as a real one", () => {
  const tried = (text, operation, params, payee?) =>
    outcomeOf(
      nodePolicyEngine()
        .compile(text)
        .evaluate(requestOf({ agent: "bot", operation, params, payee }, operations)),
    );
  const order = { from: "main", payee: "acme", amount: "10.00 EUR", every: "week", startOn: "2027-03-02" };
  const cap = deny("context.params.amount.minor > 5000");
  expect([5, 6].map((payments) => tried(cap, "standingOrders.create", { ...order, payments }))).toEqual([
    "allow",
    "deny",
  ]);
  const large = hold("context.amount > 5000");
  expect([5, 6].map((payments) => tried(large, "standingOrders.create", { ...order, payments }))).toEqual([
    "allow",
    "hold",
  ]);
  const refund = { original: "record-1", amount: "10.00 EUR" };
  expect(tried(deny('context.payee.country == "FR"'), "payments.refund", refund, { country: "FR" })).toBe(
    "deny",
  );
});
