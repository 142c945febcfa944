import { expect, test } from "vitest";
import { bareRealm, gist } from "../testing/bare-realm";

const day = (total, per) => ({ seconds: 86_400, total: `${total}.00 EUR`, per });
const within = (...windows) => [{ currency: "EUR", each: "100.00 EUR", windows }];
const budget = (realm, terms) =>
  realm.change({ kind: "budget.set", id: "all", limits: [], unattended: [], ...terms });
const payments =
  (...payees) =>
  (realm) =>
    payees.map((payee) => realm.payment({ payee, amount: "60.00 EUR" }));
const twice = payments("acme", "acme", "globex");

function refunds(realm) {
  const first = realm.onRecord("refund", { amount: "300.00 EUR" });
  const params = { original: first.facts.record.id, amount: "300.00 EUR" };
  return [first, realm.proposalOf("payments.refund", params, first.facts)];
}

// A counter, how it is set up, the proposals that fill it, and what they would have been.
const COUNTERS = [
  ["a window", (r) => r.renew({ limits: within(day(100)) }), twice, "executed denied denied"],
  [
    "a window per payee",
    (r) => r.renew({ limits: within(day(100, "payee")) }),
    twice,
    "executed denied executed",
  ],
  ["a budget", (r) => budget(r, { unattended: [day(100)] }), twice, "executed held held"],
  [
    "a budget per payee",
    (r) => budget(r, { limits: [day(100, "payee")] }),
    twice,
    "executed denied executed",
  ],
  ["a record", () => {}, refunds, "held denied"],
  [
    "earlier payments",
    (r) =>
      r.publish(
        `@id("first") @hold("approvers:1") forbid (principal, action == Action::"payments.send", resource) when { context.payee.payments == 0 };`,
      ),
    twice,
    "held executed held",
  ],
];

function allThatIsReal({ state, context }) {
  const { observations: _own, size: _size, time: _time, evidence: _evidence, ...real } = state;
  return structuredClone([real, [...context.history].filter(([key]) => !/^(observed|intent) /.test(key))]);
}

test.each(COUNTERS)(
  "an observed agent has %s of its own, and changes nothing real",
  (_name, arrange, propose, expected) => {
    const realm = bareRealm();
    arrange(realm);
    realm.change({ kind: "agent.observe", id: "bot" });
    const proposals = propose(realm);
    const before = allThatIsReal(realm);
    expect(proposals.map((proposal) => realm.run(proposal).wouldBe).join(" ")).toBe(expected);
    expect(allThatIsReal(realm)).toEqual(before);

    realm.change({ kind: "agent.enforce", id: "bot" });
    const [first] = expected.split(" ");
    expect(gist(realm.run(propose(realm)[0]))).toMatch(first === "held" ? "held" : "authorized");
  },
);
