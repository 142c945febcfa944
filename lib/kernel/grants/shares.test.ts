import { describe, expect, test } from "vitest";
import { parseChange, changeDefinition } from "../all-changes";
import { DAY_MS } from "../calendar/day";
import { bareRealm, gist, NOW } from "../testing/bare-realm";
import { emptyMeter, reserve, spend, usageOf } from "./meter";
import { loadMeter, storeMeter } from "./stored-meter";

const DAY = 86_400;
const roomy = { seconds: DAY, total: "9000.00 EUR" };
const within = (...windows) => [{ currency: "EUR", windows: [roomy, ...windows] }];
const budget = (realm, terms) =>
  realm.change({ kind: "budget.set", id: "all", limits: [], unattended: [], ...terms });

/** Proposes, and takes what is authorized as far as `until`. */
function pay(realm, proposal, until = "executed") {
  const outcome = realm.run(proposal);
  if (outcome.status === "authorized" && until !== "authorized") finish(realm, proposal.id, until);
  return gist(outcome);
}

function spendOf(realm, intent) {
  const { crypto } = realm.context;
  realm.context.crypto = { ...crypto, verify: () => true };
  return realm.run({ kind: "token.spend", intent, executor: "gateway", signature: "A".repeat(86) });
}

function finish(realm, intent, status) {
  expect(gist(spendOf(realm, intent))).toBe("executing");
  realm.run({ kind: "intent.settle", intent, status });
}

const euros = (realm, amount, payee = "acme") => realm.payment({ payee, amount: `${amount}.00 EUR` });

describe("a window per key", () => {
  test("counts each payee apart, frees itself on time, and keeps nothing in the state", () => {
    const realm = bareRealm();
    realm.renew({ limits: within({ seconds: 60, total: "100.00 EUR", per: "payee" }) });
    expect([60, 41, 40].map((amount) => pay(realm, euros(realm, amount)))).toEqual([
      "authorized",
      "denied limit_exceeded",
      "authorized",
    ]);
    expect(pay(realm, euros(realm, 100, "globex"))).toBe("authorized");
    realm.context.time += 59_999;
    expect(realm.run(euros(realm, 1)).grounds[0].limit).toEqual({
      kind: "total",
      cap: "100.00 EUR",
      seconds: 60,
      per: "payee",
    });
    realm.context.time += 1;
    expect(pay(realm, euros(realm, 100))).toBe("authorized");
    expect(realm.state.grants.get(realm.grant).meters.size).toBe(2);
  });

  test("gives another spelling no second allowance", () => {
    const realm = bareRealm();
    realm.renew({ limits: within({ count: 1, per: "reference" }) });
    const outcomes = ["CUSA", "cus_a", " Cus A\u200b", "ＣＵＳＡ", "cus_b"].map((reference, place) =>
      pay(realm, realm.payment({ reference, amount: `${place + 1}.00 EUR` })),
    );
    expect(outcomes).toEqual(["authorized", ...Array(3).fill("denied limit_exceeded"), "authorized"]);
  });

  test("is taken by a token, and given back only by what certainly did not happen", () => {
    const realm = bareRealm();
    realm.renew({ unattended: within({ seconds: DAY, count: 1, per: "payee" }) });
    const first = euros(realm, 1);
    pay(realm, first, "authorized");
    expect(pay(realm, euros(realm, 2))).toBe("held unattended_limit");
    finish(realm, first.id, "failed");
    expect(pay(realm, euros(realm, 3), "unknown")).toBe("authorized");
    expect(pay(realm, euros(realm, 4))).toBe("held unattended_limit");
  });

  test("survives a renewal, and a clock that is set back", () => {
    const realm = bareRealm();
    const limits = within({ seconds: 60, count: 1, per: "payee" });
    realm.renew({ limits });
    realm.context.time += DAY_MS;
    pay(realm, euros(realm, 1));
    realm.renew({ limits });
    realm.run({ kind: "clock.set", to: NOW, mayGoBack: true });
    realm.context.time = NOW + 59_999;
    expect(pay(realm, euros(realm, 2))).toBe("denied limit_exceeded");
    realm.context.time += 1;
    expect(pay(realm, euros(realm, 3), "authorized")).toBe("authorized");
  });

  test("stays small for a busy key, and never counts less than was spent", () => {
    const [history, state] = [new Map(), { size: 1, evidence: { setBacks: [] } }];
    const exact = emptyMeter();
    for (let minute = 1; minute <= 3000; minute++) {
      const [stored, now] = [loadMeter(history, state, "key"), NOW + minute * 60_000];
      for (const meter of [stored, exact]) {
        reserve(meter, 1n);
        spend(meter, 1n, now, DAY);
      }
      storeMeter(history, state, "key", stored, now);
      const [counted, spent] = [stored, exact].map((meter) => usageOf(meter, now, DAY).count);
      expect(stored.marks.length <= 400 && counted >= spent && counted <= (spent * 17) / 16).toBe(true);
    }
  });
});

describe("a budget", () => {
  test("is shared by payments and by refunds to the same payee", () => {
    const realm = bareRealm();
    budget(realm, { limits: [{ seconds: DAY, total: "100.00 EUR", per: "payee" }] });
    pay(realm, euros(realm, 95));
    expect(pay(realm, realm.onRecord("refund", { payer: "acme" }))).toBe("denied limit_exceeded");
    expect(pay(realm, realm.onRecord("refund"), "authorized")).toBe("authorized");
  });

  test("binds a token that is older than it", () => {
    const realm = bareRealm();
    const [first, second] = [euros(realm, 60), euros(realm, 61)];
    for (const proposal of [first, second]) pay(realm, proposal, "authorized");
    budget(realm, { limits: [{ seconds: DAY, total: "100.00 EUR" }] });
    finish(realm, first.id, "executed");
    expect(gist(spendOf(realm, second.id))).toBe("policy_changed");
    expect(gist(realm.run({ kind: "token.mint", intent: second.id }))).toBe("denied limit_exceeded");
    expect([pay(realm, euros(realm, 41)), pay(realm, euros(realm, 40))]).toEqual([
      "denied limit_exceeded",
      "authorized",
    ]);
  });

  test("counts a token at the rate of its spend, and ends it if the rate has gone", () => {
    const realm = bareRealm();
    const rate = (rates) => realm.change({ kind: "rates.set", base: "EUR", rates });
    rate({ USD: "1" });
    budget(realm, { limits: [{ total: "100.00 USD" }] });
    const [first, second] = [euros(realm, 40), euros(realm, 5)];
    for (const proposal of [first, second]) pay(realm, proposal, "authorized");
    rate({ USD: "0.5" });
    finish(realm, first.id, "executed");
    expect(pay(realm, euros(realm, 8))).toBe("denied limit_exceeded");
    rate({});
    expect(gist(realm.run({ kind: "token.mint", intent: second.id }))).toBe("denied budget_needs_rate");
  });

  test("keeps its usage under new terms, and none once it has been removed", () => {
    const realm = bareRealm();
    const limits = [{ total: "100.00 EUR" }, { total: "100.00 EUR", per: "payee" }];
    budget(realm, { limits: [{ total: "500.00 EUR" }, limits[1]] });
    const open = euros(realm, 100);
    pay(realm, open, "authorized");
    budget(realm, { limits });
    expect(pay(realm, euros(realm, 1, "globex"))).toBe("denied limit_exceeded");
    realm.change({ kind: "budget.remove", id: "all" });
    budget(realm, { limits });
    finish(realm, open.id, "failed");
    expect([pay(realm, euros(realm, 99)), pay(realm, euros(realm, 2))]).toEqual([
      "authorized",
      "denied limit_exceeded",
    ]);
  });

  test.each([
    [{}, "at least one window"],
    [{ limits: [{ total: "1.00 EUR" }], unattended: [{ total: "1.00 USD" }] }, "one currency"],
    [{ limits: [{ count: 1 }], agents: ["nobody"] }, "no agent nobody"],
    [{ limits: [{ count: 1 }], operations: ["payments.sned"] }, "no operation payments.sned"],
    [{ limits: [{ count: 1, per: "custmer" }] }, "has a custmer"],
    [{ limits: [{ count: 1, per: "record.customer" }], operations: ["payments.send"] }, "can be per payee"],
  ])("refuses %j", (terms, words) => {
    const { state, context } = bareRealm();
    const change = parseChange({ kind: "budget.set", id: "all", limits: [], unattended: [], ...terms });
    expect(changeDefinition(change).check(state, change, context).message).toContain(words);
  });
});
