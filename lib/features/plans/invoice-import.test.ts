import { expect, it } from "vitest";
import { addAccount, sampleAccount } from "../../demo/set-up";
import { describeDatabases } from "../../testing/databases";
import { importInvoices } from "../records/import-file";
import { openPlanRig, planOf, RESERVE_THEN_PAY } from "./testing/plan-rig";

const HEADER = "Payee,Invoice,Amount,Due\n";
const LISTING = planOf(
  'needs: ["invoices.due"]',
  "return (await invoices.due({ limit: 9 })).map((bill) => `${bill.reference} ${bill.amount} ${bill.dueOn}`);",
);

async function openLedgerRig(dialect) {
  const rig = await openPlanRig({ dialect, euros: [] });
  return {
    ...rig,
    async load(text) {
      const { counts, ...report } = await importInvoices(rig.gateway, undefined, {
        file: Buffer.from(text),
        name: "open.csv",
      });
      return { ...counts, ...report };
    },
    due: async () => (await rig.run(LISTING)).result.value,
  };
}

describeDatabases("a list of open invoices", (dialect) => {
  it("replaces the ledger, however a spreadsheet saved it, and keeps reservations", async () => {
    const rig = await openLedgerRig(dialect);
    const clean = `${HEADER}acme,A-1,1250.50 EUR,2027-03-01\nglobex,A-1,20 EUR,2027-03-02\n`;
    expect(await rig.load(clean)).toMatchObject({ invoices: 2, added: 2, removed: 0 });
    const listed = ["A-1 1250.50 EUR 2027-03-01", "A-1 20.00 EUR 2027-03-02"];
    expect(await rig.due()).toEqual(listed);
    const saved =
      "\uFEFFOpen items\r\n\r\nDue date;Supplier ID;Invoice No.;Amount;Currency;Note\r\n1.3.2027;ACME; A-1 ;1.250,50;eur;x\r\n;;;;;\r\n2027/03/02;globex;A-1;20,0;EUR;\r\n";
    expect(await rig.load(saved)).toMatchObject({
      added: 0,
      removed: 0,
      warnings: [{ code: "unused_column" }],
    });
    expect(await rig.due()).toEqual(listed);

    await rig.run(RESERVE_THEN_PAY.replaceAll('"500 EUR"', '"1500 EUR"'));
    const reserved = await rig.reserved();
    expect(await rig.load(`${HEADER}acme,a 1,"1,300.00 EUR",2027-03-01`)).toMatchObject({
      added: 0,
      removed: 1,
    });
    expect([reserved.length, await rig.reserved()]).toEqual([1, reserved]);
    expect(await rig.gateway.store.db.bill.findMany({ where: { status: "listed" } })).toMatchObject([
      { amount: "1300.00 EUR" },
    ]);
    expect(await rig.load(HEADER)).toMatchObject({ invoices: 0, removed: 1 });
  });

  it("keeps a paid invoice paid when a spreadsheet drops its zeros", async () => {
    const rig = await openLedgerRig(dialect);
    const load = (...numbers) =>
      rig.load(HEADER + numbers.map((number) => `acme,${number},10 EUR,2027-03-01`).join("\n"));
    await load('="004711"');
    await rig.run(RESERVE_THEN_PAY);
    expect(await load("4711")).toMatchObject({ added: 0, changed: 1, removed: 0 });
    expect([await rig.spentEuros(), await rig.due()]).toEqual([10, []]);
    expect((await load("004711", "4711")).problems[0].message).toContain(
      "differ in the spelling of the number",
    );
  });
});

it("changes nothing if a row has a problem, and names the row", async () => {
  const rig = await openLedgerRig();
  const good = "acme,A-1,10 EUR,2027-03-01";
  await rig.load(HEADER + good);
  async function problemWith(rows, header = HEADER) {
    return (await rig.load(header + rows)).problems.map(({ message }) => message).join("\n");
  }
  for (const [row, cause] of [
    ["acme,,1 EUR,2027-03-01", "the invoice number"],
    ["acme,1.2E+11,1 EUR,2027-03-01", "a spreadsheet turned"],
    ["acme,B,1.250 EUR,2027-03-01", 'the amount "1.250 EUR"'],
    ['acme,B,"1,250 EUR",2027-03-01\nacme,C,"7,50 EUR",2027-03-01', 'the amount "1,250 EUR" cannot be read'],
    ["acme,B,5,2027-03-01", 'the amount "5" has no currency'],
    ["acme,B,1 USD,2027-03-01", "the realm has no account in USD"],
    ["acme,B,1 EUR,03/04/2027", "the due date"],
    ["acme,B,1 EUR,30.02.2027", "the due date"],
  ])
    expect(await problemWith(`${good}\n${row}`)).toContain(`Row 3: ${cause}`);
  expect(await problemWith("", "")).toBe("The file is empty");
  await addAccount(rig.cast, "second", { name: "Second", account: sampleAccount(9) }, "1.00 EUR");
  expect(await problemWith(good)).toContain("Say which in an Account column");
  expect(await rig.due()).toEqual(["A-1 10.00 EUR 2027-03-01"]);
  expect(await problemWith(`second,${good}`, `Account,${HEADER}`)).toBe("");
});
