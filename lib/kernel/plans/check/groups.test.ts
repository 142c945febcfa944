import { expect, it } from "vitest";
import { admitted, codesOf, everything, invoice, runAgainst } from "../../../formats/plans/testing/sample";

const PAY = `await emit.payments.send({ from: first.account, payee: first.payee, amount: first.amount, reference: "a" });`;
const grouping = (body, limit) => `export default plan({
  needs: ["invoices.due"], emits: { "payments.send": { calls: 900, each: "1.00 EUR" } } }, async () => {
  const due = await invoices.due({ limit: ${limit} });
  const first = due.at(0) ?? fail("none");
  const groups = due.groupBy((row) => row.payee);
  ${body.replaceAll("PAY", PAY)}
});`;

/** Every way to deal four rows out to payees, up to their names. */
const DEALS = Array.from({ length: 24 }, (_unused, deal) => [
  0,
  deal % 2,
  (deal >> 1) % 3,
  Math.floor(deal / 6),
]);

it.each([
  ["for (const g of groups) PAY", 4],
  ["for (const g of groups) for (const a of g.items) PAY", 4],
  [
    "for (const { items } of groups.toReversed()) { for (const a of items.filter((row) => true)) PAY PAY }",
    8,
  ],
  ["for (const g of groups) { for (const a of g.items) PAY break; }", 4],
  ["for (const g of groups) { for (const a of g.items) PAY return; }", 4],
  ["for (const g of groups) { for (const a of g.items) { PAY if (a.id === 'x') return; } break; } PAY", 5],
  ["for (const g of groups) for (const a of g.items) for (const b of g.items) PAY", 16],
  ["for (const g of groups) for (const a of g.items.concat(g.items)) PAY", 32],
  [
    "for (const g of groups) for (const h of g.items.groupBy((row) => row.id)) for (const a of h.items) PAY",
    4,
  ],
  ["for (const g of groups.map((h) => ({ rows: h.items }))) for (const a of g.rows) PAY", 4],
  ["for (const g of groups.map((h) => ({ rows: due }))) for (const a of g.rows) PAY", 16],
  ["for (const g of groups.concat(groups)) for (const a of g.items) PAY", 32],
  ["for (const g of groups.slice(0, 2)) PAY", 2],
  ["for (const g of groups.slice(0, 1)) for (const a of g.items) PAY", 4],
  ["for (const g of groups) for (const h of groups) for (const a of g.items) PAY", 16],
  ["const top = groups.at(0) ?? fail('none'); for (const g of groups) for (const a of top.items) PAY", 16],
  ["for (const g of groups) { let rows = g.items; rows = due; for (const a of rows) PAY }", 16],
  ["for (const g of groups) for (const a of g.key === first.payee ? g.items : due) PAY", 16],
])("counts %s as %i calls, which no grouping of four rows exceeds", (body, calls) => {
  const plan = admitted(grouping(body, 4));
  expect(plan.proof.calls["payments.send"]).toBe(calls);
  for (const deal of DEALS) {
    const rows = deal.map((payee, index) => ({ ...invoice(index, "1.00 EUR"), payee: `supplier-${payee}` }));
    const { steps, outcome } = runAgainst(plan, ({ kind }) => ({ value: kind === "read" ? rows : null }));
    expect(steps.length - 1).toBeLessThanOrEqual(calls);
    expect(outcome.steps).toBeLessThanOrEqual(plan.proof.steps);
  }
});

it.each([1, 7, 500])("groups 500 rows among %i payees within the steps that it proved", (payees) => {
  const plan = admitted(
    grouping(
      `let report: { total: Money; references: Text[] }[] = [];
      for (const group of groups.sortBy((each) => each.items.length)) {
        const total = group.items.sum((row) => row.amount, money("0.00 EUR"));
        for (const row of group.items) if (row.amount.gt(total)) PAY
        report = report.concat([{ total, references: group.items.map((row) => row.reference) }]);
      }
      return [report.length, report.sum((line) => line.references.length)];`,
      500,
    ),
  );
  const rows = Array.from({ length: 500 }, (_unused, index) => invoice(index % payees, "1.00 EUR"));
  const { outcome } = runAgainst(plan, () => ({ value: rows }));
  expect(outcome.value).toEqual([payees, 500]);
  expect(outcome.steps).toBeLessThanOrEqual(plan.proof.steps);
});

it("refuses a key that cannot be compared", () => {
  expect(codesOf(grouping("due.groupBy((row) => [row.payee]);", 4), everything)).toEqual(["E_TYPE"]);
});
