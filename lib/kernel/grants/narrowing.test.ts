import fc from "fast-check";
import { expect, test } from "vitest";
import { lapseOf } from "./grant";
import { exceededLimit, reserveOn, spendOn } from "./limits";
import { checkNarrower } from "./narrowing";
import { outOfScope } from "./scope";
import {
  ACCOUNTS,
  arbitraryTerms,
  CURRENCIES,
  grantOf,
  OPERATIONS,
  PARTS,
  PAYEES,
  SPEEDS,
  VALIDITY,
} from "./testing/arbitrary";

const params = { from: { type: "account" }, speed: { type: "choice" } };
const REACHES = OPERATIONS.flatMap((name) =>
  ACCOUNTS.flatMap((from) =>
    SPEEDS.flatMap((speed) =>
      PAYEES.flatMap((payee) =>
        [true, false].map((fromPlan) => ({
          operation: { name, params, order: ["from", "speed"] },
          params: { from, speed },
          payee,
          fromPlan,
        })),
      ),
    ),
  ),
);

/** A child is its parent with one or two parts drawn again, which leaves it wider about as often as not. */
const edit = fc.oneof(
  ...Object.entries(PARTS).map(([part, values]) =>
    values.map((value) => (terms) => ({
      ...terms,
      permissions: [{ ...terms.permissions[0], [part]: value }],
    })),
  ),
  ...Object.entries(VALIDITY).map(([part, values]) =>
    values.map((value) => (terms) => ({ ...terms, [part]: value })),
  ),
);
const redrawnLimit = fc
  .tuple(fc.constantFrom("limits", "unattended"), PARTS.limits)
  .map(([kind, value]) => (terms) => ({
    ...terms,
    permissions: [{ ...terms.permissions[0], [kind]: value.slice(0, 1) }],
  }));
const pairs = fc
  .tuple(arbitraryTerms, fc.array(fc.oneof(edit, redrawnLimit), { minLength: 1, maxLength: 2 }))
  .map(([parent, edits]) => ({
    parent,
    child: edits.reduce((terms, apply) => apply(terms), { ...parent, depth: 0 }),
  }));

/** Spends whatever the child alone allows, and returns the first action that the parent would have refused. */
function overspend(child, parent, kind, currency, amounts) {
  const [own, theirs] = [grantOf(child), grantOf(parent)];
  const { operation } = child.permissions[0];
  for (let time = 0; time < 20_000; time += 1000) {
    for (const minor of amounts) {
      const charge = { operation, currency, minor, unattended: true };
      if (exceededLimit([own], kind, charge, time)) continue;
      if (exceededLimit([theirs], kind, charge, time)) return { kind, time, minor };
      reserveOn([own, theirs], charge);
      spendOn([own, theirs], charge, time);
    }
  }
}

function escape({ child, parent }) {
  const [own, theirs] = [[grantOf(child)], [grantOf(parent)]];
  const greedy = [[13n, 6n, 5n, 4n, 3n, 2n, 1n], Array(6).fill(1n), Array(5).fill(3n)];
  return (
    REACHES.find((reach) => !outOfScope(own, reach) && outOfScope(theirs, reach)) ??
    [0, 1, 2, 8000, 9000, 10_000, 11_000].find((time) => !lapseOf(own, time) && lapseOf(theirs, time)) ??
    ["limits", "unattended"]
      .flatMap((kind) =>
        CURRENCIES.flatMap((currency) =>
          greedy.map((amounts) => overspend(child, parent, kind, currency, amounts)),
        ),
      )
      .find(Boolean)
  );
}

test.each([
  ["payee", "payee", true],
  [undefined, "payee", true],
  ["payee", undefined, false],
  ["reference", "payee", false],
])("a child's window per %s keeps to its parent's per %s: %s", (own, theirs, isNarrower) => {
  const terms = (per, depth) => {
    const limits = [{ currency: "JPY", windows: [{ seconds: 60, total: "5 JPY", per }] }];
    return { depth, permissions: [{ operation: "payments.send", limits, unattended: [] }] };
  };
  expect(checkNarrower(terms(own, 0), terms(theirs, 1), () => []) === undefined).toBe(isNarrower);
});

test("an accepted child, even on its own, never allows what its parent refuses", () => {
  const groupsOf = (id) => PAYEES.find((payee) => payee.id === id).groups;
  const samples = fc.sample(pairs, { seed: 7, numRuns: 3000 });
  const isAccepted = ({ child, parent }) => !checkNarrower(child, parent, groupsOf);
  const accepted = samples.filter(isAccepted);
  expect(accepted.length).toBeGreaterThan(500);
  expect(accepted.find((pair) => escape(pair) !== undefined)).toBeUndefined();

  // The same search does find a way out of most children that were refused, so its silence means something.
  const refused = samples.filter((pair) => !isAccepted(pair)).slice(0, 200);
  expect(refused.filter((pair) => escape(pair) !== undefined).length).toBeGreaterThan(120);
});
