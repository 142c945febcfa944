import fc from "fast-check";
import { expect, test } from "vitest";
import { softwareSigner } from "../../adapters/keys/software-key";
import { convert } from "../../kernel/money/rates";
import { bareRealm, NOW, permission } from "../../kernel/testing/bare-realm";
import { saturate } from "./adversary";
import { targetsUnder } from "./adversary-targets";
import { boundOf, boundOfGrants } from "./bounds";

const AGENTS = ["left", "right", "top"];
const between = (min, max) => fc.integer({ min, max });
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const seconds = fc.option(between(20, 60), { nil: undefined });
const currency = fc.constantFrom("JPY", "KRW");
const per = maybe(fc.constantFrom("payee", "reference"));
const windowOf = (key) =>
  fc.oneof(
    fc.record({ seconds, total: between(4, 30), per: key }),
    fc.record({ seconds, count: between(1, 4), per: key }),
  );

const realms = fc.record({
  rate: fc.constantFrom("0.37", "1", "2.6", undefined),
  period: between(1, 70),
  grants: fc.array(
    fc.record({
      agent: fc.constantFrom(...AGENTS),
      child: maybe(fc.constantFrom(...AGENTS)),
      currency,
      each: between(3, 9),
      payees: fc.constantFrom("any", ["acme"], ["acme", "globex"]),
      windows: fc.tuple(windowOf(fc.constant(undefined)), windowOf(per)),
    }),
    { minLength: 2, maxLength: 4 },
  ),
  budgets: fc.array(
    fc.record({
      agents: maybe(fc.subarray(AGENTS, { minLength: 1 })),
      kind: fc.constantFrom("limits", "unattended"),
      currency,
      window: windowOf(fc.oneof(fc.constant(undefined), per)),
    }),
    { minLength: 1, maxLength: 3 },
  ),
});

const priced = ({ total, ...window }, code) => ({ ...window, total: total && `${total} ${code}` });

function furnish({ rate, grants, budgets }) {
  const realm = bareRealm();
  realm.change({ kind: "grant.revoke", grant: realm.grant });
  realm.change({ kind: "rates.set", base: "JPY", rates: rate ? { KRW: rate } : {} });
  for (const id of AGENTS)
    realm.change({ kind: "agent.enrol", ...realm.agent, id, key: softwareSigner().publicKey });
  for (const { agent, child, currency: code, each, payees, windows } of grants) {
    const unattended = [
      { currency: code, each: `${each} ${code}`, windows: windows.map((window) => priced(window, code)) },
    ];
    const permissions = [
      permission("payments.send", { payees, limits: [{ currency: code, windows: [] }], unattended }),
    ];
    const terms = { label: agent, notBefore: NOW, expires: NOW + 1e6, depth: 1, permissions };
    const parent = realm.change({ kind: "grant.issue", agent, terms });
    if (child) realm.change({ kind: "grant.issue", agent: child, parent, terms: { ...terms, depth: 0 } });
  }
  for (const [place, { agents, kind, currency: code, window }] of budgets.entries())
    realm.change({
      kind: "budget.set",
      id: `b${place}`,
      agents,
      limits: [],
      unattended: [],
      [kind]: [priced(window, code)],
    });
  return realm;
}

const sumIn = (code, amounts) =>
  amounts.reduce((sum, one) => (one.currency === code ? sum + (one.minor ?? one.most) : sum), 0n);

test("on random realms with budgets, keys and rates, the adversary never passes the bound", async () => {
  const seen = { lowered: 0, reached: 0 };
  for (const [run, design] of fc.sample(realms, { seed: 5, numRuns: 60 }).entries()) {
    const { state, context } = furnish(design);
    const scope = run % 3 ? { of: "realm" } : { of: "agent", id: design.grants[0].agent };
    const horizon = { from: NOW, seconds: design.period };
    const bound = boundOf(state, scope);
    const [lines, inAll, unbudgeted] = [
      bound(horizon),
      bound.inAll(horizon),
      boundOfGrants(state, scope)(horizon),
    ];
    const held = [...state.grants.values()].filter(
      ({ agent, revokedAt }) => !revokedAt && (scope.id ?? agent) === agent,
    );
    const targets = held.toReversed().flatMap((grant) => targetsUnder(state, grant, NOW));
    const { spends, finished } = await saturate(
      { ...context, state, maxDecisions: 20_000 },
      targets,
      horizon,
    );
    expect(finished).toBe(true);
    for (const code of ["JPY", "KRW"]) {
      const [taken, most] = [sumIn(code, spends), sumIn(code, lines)];
      expect(taken, `realm ${run}, ${code}`).toBeLessThanOrEqual(most);
      if (most < sumIn(code, unbudgeted)) seen[taken === most && taken > 0n ? "reached" : "lowered"]++;
    }
    if (!inAll) continue;
    const won = convert(state.rates, { currency: "KRW", minor: sumIn("KRW", spends) }, "JPY");
    expect(sumIn("JPY", spends) + won, `realm ${run}, in all`).toBeLessThanOrEqual(inAll.minor);
  }
  // Budgets did lower many bounds, and often to exactly what could be taken.
  expect(Math.min(seen.lowered + seen.reached, seen.reached * 3)).toBeGreaterThan(15);
});
