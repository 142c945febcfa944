import { describe, expect, it } from "vitest";
import { lowerPlan } from "../../formats/plans/lower/file";
import {
  admitted,
  catalogue,
  check,
  everything,
  invoice,
  runAgainst,
  surfaceFor,
} from "../../formats/plans/testing/sample";
import { formatDiagnostic } from "../../kernel/plans/language/diagnostics";
import { withFittingLimit } from "./fitting-limit";
import { guideFor } from "./guide";

const SEND =
  "emit.payments.send({ from: bill.account, payee: bill.payee, amount: bill.amount, reference: bill.reference })";
const planOf = (body, limit = 5) =>
  `async function pay(bill) { await SEND; }
export default plan({ needs: ["invoices.due", "payees.match"], emits: { "payments.send": { calls: 5, each: "10.00 EUR" } } }, async () => {
  const due = await invoices.due({ limit: ${limit} });
  const bill = due.at(0) ?? fail("none");
  ${body}
});`.replaceAll("SEND", SEND);

const ROWS = [invoice(1, "1.00 EUR"), invoice(2, "2.00 EUR")];
const outcomeOf = (body, rows = ROWS) =>
  runAgainst(admitted(planOf(body), everything), () => ({ value: rows })).outcome;
const faultsOf = (body, surface = everything) =>
  check(planOf(body), surface).diagnostics?.map(({ fault }) => fault) ?? [];

it("has an example that is admitted and does what it seems to", () => {
  const plan = admitted(/```ts\n([^]*?)```/.exec(guideFor(everything))[1], everything);
  const rows = [...ROWS, { ...invoice(1, "3.00 EUR"), reference: "INV-3" }, invoice(4, "1000.01 EUR")];
  const { outcome, steps } = runAgainst(plan, ({ kind, args }) =>
    args.reference === "INV-2"
      ? { failed: "rejected" }
      : { value: kind === "read" ? { cutShort: rows } : null },
  );
  expect(steps[0].args.dueUntil).toBe("2027-02-07");
  expect(steps.flatMap(({ args }) => args.body ?? [])).toEqual(["We have paid INV-1, INV-3."]);
  expect(outcome.value).toEqual({
    unpaid: [
      { reference: "INV-2", why: "rejected" },
      { reference: "INV-4", why: "too large" },
    ],
    moreAreDue: true,
  });
});

it("has an example that is admitted under a grant with no mail, and then never speaks of it", () => {
  const guide = guideFor(surfaceFor());
  expect(check(/```ts\n([^]*?)```/.exec(guide)[1]).admitted).toBe(true);
  expect(
    guideFor(everything)
      .split("\n")
      .filter((line) => line.startsWith("- ") && !guide.includes(line) && !line.includes("`each` is")),
  ).toEqual([expect.stringContaining("The exception is a mail")]);
});

it.each([
  ["today().endOfMonth(1)", "2027-02-28"],
  ["today().startOfMonth(-1)", "2026-12-01"],
  ['[day("2028-02-29").endOfMonth(), day("0001-03-31").startOfMonth()].join(" ")', "2028-02-29 0001-03-01"],
  ["[bill.dueOn.daysUntil(today()), today().weekday(), today().plusDays(1).weekday()]", [23, 7, 1]],
  ["due.map((row) => row.amount).toReversed().join()", "2.00 EUR,1.00 EUR"],
  ["[1].concat(2, [3, 4])", [1, 2, 3, 4]],
  ['[" a ".trim().toUpperCase().endsWith("A"), due.cutShort]', [true, false]],
  ['["b", null, "null", "b"].groupBy((text) => text).map((group) => group.items.length)', [2, 1, 1]],
])("works out %s", (expression, value) => expect(outcomeOf(`return ${expression};`).value).toEqual(value));

it("keeps the mark of a read that was cut short on every list that is made from it", () => {
  const lists =
    "[due.filter((row) => false), [bill].concat(due), due.groupBy((row) => row.id).at(0)?.items ?? [], [bill]]";
  expect(outcomeOf(`return ${lists}.map((list) => list.cutShort);`, { cutShort: ROWS }).value).toEqual([
    true,
    true,
    true,
    false,
  ]);
});

it.each([
  [
    "let all: Int[] = [1]; for (const a of due) for (const b of [1, 2, 3, 4, 5]) all = all.concat(all);",
    "list_too_long",
  ],
  [`return [1, 2, 3].join("${"x".repeat(10_000)}");`, "too_much_text"],
  ["return today().endOfMonth(100000);", "overflow"],
])("stops a run that outgrows a limit (%#)", (body, code) => expect(outcomeOf(body).code).toBe(code));

describe("a diagnostic", () => {
  it.each([
    ["const sent = await SEND; return sent?.status ?? 'failed';", "noResult"],
    ["if (await SEND) return 'paid';", "noResult"],
    ["return { failed: (await pay(bill)) === null };", "noResult"],
    ["let seen: Text[] = []; seen.concat([bill.id]);", "listChange"],
    ["await invoices.due({ limit: 1, payee: await payees.match({ name: 'Acme' }) });", "nullFilter"],
    ["await attempt(pay(bill));", "attempt"],
  ])("refuses %s, which would run and be wrong", (body, fault) => expect(faultsOf(body)).toEqual([fault]));

  it("leaves alone a result that is not looked at, and a plan's own use of the newer names", () => {
    expect(
      faultsOf("const sent = await SEND; const today = 1; const attempt = today; return await pay(bill);"),
    ).toEqual([]);
  });

  it("names the argument, and what it may hold", () => {
    const source = planOf(`await ${SEND.replace("bill.reference", `"${"x".repeat(141)}"`)};`);
    expect(formatDiagnostic(check(source, everything).diagnostics[0])).toMatch(
      /Argument `reference`: .* Fits: at most 140 characters$/,
    );
  });

  it.each([
    ["for (const row of due) await pay(row);", 500, ["calls: 500", "or limit: 5"]],
    ["for (const row of due) due.some((other) => other.id === row.id);", 500, ["limit: 166"]],
    ["for (const row of due) await pay(row);", "1 + 1", ["calls: 500", "or limit: 5"]],
  ])("gives the highest limit that fits %s", (body, limit, fits) => {
    const source = planOf(body, limit);
    const [advice] = withFittingLimit(lowerPlan(source), everything, check(source, everything).diagnostics);
    expect(advice.fits).toEqual(fits);
    const most = Number(/\d+/.exec(fits.at(-1)));
    expect([most, most + 1].map((tried) => check(planOf(body, tried), everything).admitted)).toEqual([
      true,
      false,
    ]);
  });
});

it.each([
  ["today();", ["ungranted"]],
  ["await attempt(SEND);", ["ungranted", "awaiting"]],
  ["due.concat(due);", ["listChange"]],
  ["due.groupBy((row) => row.id); due.join(); bill.dueOn.weekday();", ["method", "method", "method"]],
  ["due.cutShort;", ["field"]],
  ["await invoices.due({ limit: 1, payee: bill.payee });", ["unknownArgument"]],
  ["const outcome: Outcome | null = null;", ["unknownType"]],
  ["let table: Int[][] = [];", ["value"]],
  ["if (await SEND) return (await pay(bill))?.status;", []],
])("judges %s under version 1 of the rules as that version did", (body, faults) => {
  expect(
    faultsOf(
      body,
      surfaceFor(
        catalogue.map(({ name }) => name),
        { rules: 1 },
      ),
    ),
  ).toEqual(faults);
});
