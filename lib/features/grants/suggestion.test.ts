import fc from "fast-check";
import { expect, test } from "vitest";
import { exceededLimit, reserveOn, spendOn } from "../../kernel/grants/limits";
import { checkNarrower } from "../../kernel/grants/narrowing";
import { outOfScope } from "../../kernel/grants/scope";
import { termsSchema } from "../../kernel/grants/terms";
import { ACCOUNTS, arbitraryTerms, CURRENCIES, grantOf, PAYEES } from "../../kernel/grants/testing/arbitrary";
import { MIN_USES, suggestTerms } from "./suggestion";

const attempts = fc.array(
  fc.record({
    currency: fc.constantFrom(...CURRENCIES),
    minor: fc.bigInt(1n, 3n),
    accounts: fc.subarray(ACCOUNTS, { minLength: 1, maxLength: 1 }),
    payee: fc.constantFrom(...PAYEES),
  }),
  { minLength: 60, maxLength: 60 },
);

/** Those of the attempts that the terms let through. One that was unattended before must be so again. */
function replay(terms, uses) {
  const chain = [grantOf(terms)];
  return uses.flatMap((use) => {
    const operation = { name: use.operation, params: { from: { type: "account" } }, order: ["from"] };
    const reach = { operation, params: { from: use.accounts[0] }, payee: use.payee, fromPlan: true };
    if (outOfScope(chain, reach) || exceededLimit(chain, "limits", use, use.time)) return [];
    const done = { ...use, unattended: use.unattended && !exceededLimit(chain, "unattended", use, use.time) };
    reserveOn(chain, done);
    spendOn(chain, { ...done }, use.time);
    return done;
  });
}

test("a suggestion is nowhere wider than its grant, and would have allowed all that was done under it", () => {
  let suggested = 0;
  for (const [terms, tried] of fc.sample(fc.tuple(arbitraryTerms, attempts), { seed: 3, numRuns: 500 })) {
    const { operation } = terms.permissions[0];
    const uses = replay(
      terms,
      tried.map((attempt, place) => ({ ...attempt, operation, time: place * 700, unattended: true })),
    );
    const tighter = suggestTerms(terms, uses);
    expect(tighter !== undefined).toBe(uses.length >= MIN_USES);
    if (!tighter) continue;
    suggested++;
    expect(termsSchema.safeParse(tighter).error).toBeUndefined();
    expect(
      checkNarrower({ ...tighter, depth: 0 }, terms, (id) => PAYEES.find((payee) => payee.id === id).groups),
    ).toBeUndefined();
    expect(replay(tighter, uses)).toEqual(uses);
  }
  expect(suggested).toBeGreaterThan(20);
});

test("it leaves a quarter of headroom and drops what went unused", () => {
  const wide = [
    { currency: "EUR", each: "9000.00 EUR", windows: [{ seconds: 86_400, total: "90000.00 EUR" }] },
  ];
  const permission = {
    operation: "payments.send",
    accounts: "any",
    payees: "any",
    countries: "any",
    limits: wide,
    unattended: wide,
  };
  const use = {
    operation: "payments.send",
    currency: "EUR",
    minor: 8000n,
    unattended: true,
    accounts: ["main"],
    payee: PAYEES[0],
  };
  const twiceADay = Array.from({ length: 10 }, (_unused, place) => ({ ...use, time: place * 43_200_000 }));
  const tight = [
    { currency: "EUR", each: "100.00 EUR", windows: [{ seconds: 86_400, total: "200.00 EUR" }] },
  ];
  expect(
    suggestTerms({ permissions: [permission, { ...permission, operation: "refunds.send" }] }, twiceADay)
      .permissions,
  ).toEqual([
    {
      ...permission,
      accounts: ["main"],
      payees: ["acme"],
      countries: ["DE"],
      limits: tight,
      unattended: tight,
    },
  ]);
});
