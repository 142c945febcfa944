import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { softwareSigner } from "../../adapters/keys/software-key";
import { calendarSchema } from "../calendar/calendar";
import { DAY_MS } from "../calendar/day";
import { ruleOn } from "../intents/propose-intent";
import { ALONE } from "../intents/sources";
import { currentOperation } from "../lookup";
import { noteObjection } from "../oversight/objections";
import { bareRealm, digestOf, gist, NOW, payeeTerms, permission } from "../testing/bare-realm";
import { AUTHORITY_CHECKS, checkAuthority } from "./authority";
import { SAFEGUARDS } from "./safeguards";

const redefine = (realm, changes) => {
  const { definition } = currentOperation(realm.state, "payments.send");
  realm.change({ kind: "operation.define", operation: { ...definition, ...changes(definition) } });
};
const block = (realm, id) =>
  realm.change({ kind: "payees.set", payees: [payeeTerms(id, { blocked: true })] });
const forbid = (id, condition, annotation = "") =>
  `@id("${id}") ${annotation} forbid (principal, action, resource) when { ${condition} };`;
const two = forbid("two", "context.amount > 5000", '@hold("approvers:2")');

/** A proposal that was made before `meanwhile`. */
const before = (meanwhile) => (realm) => {
  const proposal = realm.payment();
  meanwhile(realm);
  return proposal;
};

const filed = (file) => (realm) => {
  const calendar = calendarSchema.parse({ timeZone: "UTC" });
  const connector = { type: "iso20022", id: "bank", version: "pain.001.001.09", calendar };
  realm.change({ kind: "connector.set", connector });
  const { definition } = currentOperation(realm.state, "payments.send");
  realm.change({ kind: "operation.define", operation: { ...definition, connector: "bank" } });
  const proposal = realm.payment();
  return { ...proposal, facts: { ...proposal.facts, file } };
};

// The check, what it gives, what version 1 gave if that differs, and the case. A case may add to the provenance.
const CASES = [
  ["grant", "denied grant_unknown", (r) => ({ ...r.payment(), grant: "other" })],
  ["agent", "denied agent_suspended", before((r) => r.change({ kind: "agent.suspend", id: "bot" }))],
  ["enforcement", "denied agent_observed", before((r) => r.state.observations.set("bot", {})), "authorized"],
  ["chain", "denied grant_revoked", before((r) => r.change({ kind: "grant.revoke", grant: r.grant }))],
  ["chain", "denied grant_expired", before((r) => (r.context.time = NOW + 30 * DAY_MS))],
  [
    "key",
    "denied key_replaced",
    before((r) => r.change({ kind: "agent.update", ...r.agent, key: softwareSigner().publicKey })),
    "authorized",
  ],
  ["operation", "denied operation_changed", before((r) => redefine(r, () => ({ title: "Pay" })))],
  [
    "amounts",
    "denied uncounted_amount",
    (r) => {
      redefine(r, ({ params, order }) => ({
        params: { ...params, fee: { type: "money", label: "Fee" } },
        order: [...order, "fee"],
      }));
      return r.payment({ fee: "900000.00 EUR" });
    },
    "authorized",
  ],
  ["scope", "denied payee_not_granted", before((r) => r.renew({ payees: ["globex"] }))],
  ["scope", "denied account_not_granted", (r) => (r.renew({ accounts: [] }), r.onRecord("refund"))],
  ["payee", "denied payee_not_granted", (r) => r.payment({ payee: "nobody" })],
  ["record", "denied record_unknown", (r) => ({ ...r.onRecord("refund"), facts: undefined })],
  [
    "country",
    "denied country_not_granted",
    (r) => (r.renew({ countries: ["DE"] }), r.onRecord("refund", {}, { country: "LT" })),
    "authorized",
  ],
  [
    "country",
    "denied country_not_granted",
    (r) => {
      r.renew(
        {},
        {
          permissions: [
            permission("payments.send", { countries: ["DE"] }),
            permission("payments.repair", { countries: undefined }),
          ],
        },
      );
      return r.onRecord("repair", { iban: "LT00" }, { country: "LT" });
    },
    "held beneficiary_changed",
  ],
  ["block", "denied payee_blocked", before((r) => block(r, "acme"))],
  [
    "block",
    "denied payee_blocked",
    (r) => (block(r, "globex"), r.onRecord("refund", { payer: "globex" })),
    "authorized",
  ],
  [
    "block",
    "denied payee_blocked",
    (r) => (block(r, "globex"), r.onRecord("repair", { iban: "globex" })),
    "held beneficiary_changed",
  ],
  ["details", "denied payee_changed", (r) => [r.payment(), {}, { findings: { payee: digestOf("former") } }]],
  ["accounts", "denied account_unknown", (r) => r.payment({ from: "other" })],
  [
    "standing order",
    "denied no_standing_order",
    (r) => {
      redefine(r, ({ params: { from } }) => ({
        params: { from, order: { type: "standingOrder", label: "Order" } },
        order: ["from", "order"],
        ...{ exposure: undefined, businessKey: undefined, schedule: undefined },
      }));
      return r.proposalOf("payments.send", { from: "main", order: "f".repeat(32) }, undefined, {});
    },
  ],
  [
    "date",
    "denied cut_off_passed",
    (r) => (
      r.setCalendar({ timeZone: "Europe/Berlin", cutOff: "10:00" }),
      r.payment({ executeOn: "2027-03-01" })
    ),
  ],
  [
    "date",
    "denied not_a_business_day",
    (r) => (r.setCalendar({ timeZone: "UTC" }), r.payment({ executeOn: "2027-03-06" })),
  ],
  ["file", "denied not_a_transfer", filed({ fault: "not_a_transfer" }), "authorized"],
  ["file", "denied file_profile_changed", filed({ profile: "swiss" }), "authorized"],
  ["limits", "denied limit_exceeded", (r) => r.payment({ amount: "10000.01 EUR" })],
  [
    "rate",
    "held budget_needs_rate",
    before(
      (r) =>
        r.state.rules > 1 &&
        r.change({ kind: "budget.set", id: "all", limits: [{ total: "1.00 USD" }], unattended: [] }),
    ),
    "authorized",
  ],
  ["owed", "denied record_exceeded", (r) => r.onRecord("refund", { amount: "500.01 EUR" })],
  [
    "registration",
    "scheduled payee_pending",
    (r) => {
      const proposal = r.payment({ payee: "new" });
      return { ...proposal, facts: { proposedPayee: { id: "new", intent: proposal.id } } };
    },
  ],
  [
    "confirmation",
    "held confirmation",
    (r) => (redefine(r, () => ({ service: "review" })), r.payment({ amount: "900.00 EUR" })),
  ],
  ["beneficiary", "held beneficiary_changed", (r) => r.onRecord("repair", { name: "Acme AG" })],
  [
    "new account",
    "held beneficiary_changed new_account",
    (r) => r.onRecord("repair", { iban: "DE00" }),
    "held beneficiary_changed",
  ],
  ["unattended", "held unattended_limit", (r) => r.payment({ amount: "100.01 EUR" })],
  [
    "duplicate",
    "held duplicate",
    (r) => (r.run(r.payment({ reference: "INV-1" })), r.payment({ reference: "inv 1" })),
  ],
  [
    "paid after all",
    "held paid_after_failure",
    (r) => {
      const proposal = r.payment();
      r.state.paidAfterFailure.add(proposal.action.key);
      return proposal;
    },
    "authorized",
  ],
  [
    "resubmission",
    "held resubmitted",
    (r) => {
      const proposal = r.payment();
      r.context.history.set(`key ${proposal.action.key}`, { live: 0, committed: 0, turnedDown: "earlier" });
      return proposal;
    },
  ],
  [
    "objection",
    "held objected_before",
    (r) => (noteObjection(r.state, r.payment(), NOW), r.payment()),
    "authorized",
  ],
  ["vote", "held batch", (r) => [r.payment(), { needsVote: true }]],
  ["screening", "held screening_hit", (r) => r.payment({}, { screening: "hit" })],
  ["screening", "held checks_unavailable", (r) => r.payment({}, { down: true })],
  [
    "no screening",
    "held unscreened",
    (r) => {
      r.change({ kind: "connector.set", connector: { type: "http", id: "sandbox" } });
      return r.payment({}, { screening: "not_checked" });
    },
    "authorized",
  ],
  ["policy", "denied never", before((r) => r.publish(forbid("never", "true")))],
  ["policy", "denied private_data", (r) => [r.payment(), { discloses: true }]],
  [
    "policy",
    "held mismatch",
    (r) => {
      r.publish(
        forbid(
          "mismatch",
          'context has payee && context.payee.nameCheck == "no_match"',
          '@hold("approvers:1")',
        ),
      );
      return r.onRecord("refund", {}, { nameCheck: "no_match" });
    },
    "authorized",
  ],
  [
    "policy",
    "denied abroad",
    (r) => {
      r.publish(forbid("abroad", 'context has payee && context.payee.country == "LT"'));
      return r.onRecord("repair", {}, { country: "LT" });
    },
    "authorized",
  ],
  [
    "total",
    "held two total_held",
    (r) => (r.publish(two), [r.payment(), { groupMinor: 4001n }]),
    "authorized",
  ],
  ["total", "authorized", (r) => (r.publish(two), [r.payment(), { groupMinor: 4000n }])],
  [
    "total",
    "denied cap total_forbidden",
    (r) => {
      r.publish(
        forbid("cap", "context.params.amount.minor > 5000").replace(
          "action,",
          'action == Action::"payments.send",',
        ),
      );
      return [r.payment(), { groupMinor: 4001n }];
    },
    "authorized",
  ],
  ["schedule", "scheduled scheduled", (r) => r.payment({ executeOn: "2027-03-02" })],
];

function judge(rules, arrange, isProved) {
  const realm = bareRealm(rules);
  const [proposal, more, rest] = [arrange(realm)].flat();
  const provenance = { ...ALONE, kid: proposal.source.kid, isProved, ...more };
  return gist(ruleOn(realm.state, { proposal, provenance, time: NOW, ...rest }, realm.context));
}

describe("the list of checks", () => {
  test("passes a plain payment, a refund and a repair", () => {
    for (const arrange of [(r) => r.payment(), (r) => r.onRecord("refund"), (r) => r.onRecord("repair")])
      expect([judge(1, arrange, false), judge(2, arrange, false)]).toEqual(["authorized", "authorized"]);
  });

  test("a block on a payee covers a repair to another account, also once that has been handed over", () => {
    const realm = bareRealm();
    const proposal = realm.onRecord("repair", { iban: "stranger" });
    block(realm, "acme");
    const intent = { proposal, provenance: { ...ALONE, kid: proposal.source.kid }, time: NOW };
    expect(checkAuthority(realm.state, intent, NOW)).toEqual({ code: "payee_blocked" });
  });

  test.each(CASES)("%s gives %s, in a plan or not", (_name, result, arrange, underFirstRules = result) => {
    expect([judge(2, arrange, false), judge(2, arrange, true)]).toEqual([result, result]);
    expect(judge(1, arrange, false)).toBe(underFirstRules);
  });

  const names = [...AUTHORITY_CHECKS, ...SAFEGUARDS].map(({ name }) => name);

  test("has a case for each check", () => {
    expect([...new Set(CASES.map(([name]) => name))]).toEqual(names);
  });

  test("is the list in the manual, in its order", () => {
    const page = readFileSync(new URL("../../../docs/reference/checks.md", import.meta.url), "utf8");
    expect([...page.matchAll(/^\| \*\*(.+?)\*\*/gm)].map(([, name]) => name)).toEqual(names);
  });
});
