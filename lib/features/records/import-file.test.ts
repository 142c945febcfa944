import { expect, it } from "vitest";
import { addAccount, sampleAccount, setPayees } from "../../demo/set-up";
import { describeDatabases } from "../../testing/databases";
import { openPlanRig } from "../plans/testing/plan-rig";
import { importInvoices, previewInvoices } from "./import-file";
import { listBills, listImports } from "./read-bills";

const fileOf = (...rows) => ({
  name: "open.csv",
  file: Buffer.from(
    [
      "Vendor,Invoice,Due,Account,Amount,Open balance",
      ...rows.map(([payee, number, open]) => `${payee},${number},2027-03-01,Payables,100 EUR,${open}`),
    ].join("\n"),
  ),
});

describeDatabases("an export from an accounting system", (dialect) => {
  it("is previewed, and imported without the rows whose payee is not certain", async () => {
    const { gateway, cast } = await openPlanRig({ dialect, euros: [] });
    const ada = cast.caller("ada");
    const names = { lune: "Lüne & Söhne GmbH", one: "Twin", two: "Twin" };
    await setPayees(
      cast,
      Object.entries(names).map(([id, name], at) => ({ id, name, account: sampleAccount(20 + at) })),
    );
    const request = fileOf(
      ["LÜNE & SÖHNE GMBH.", "A-1", 40],
      ["Lune AG", "A-2", 1],
      ["Twin", "A-3", 1],
      ["one", "A-4", 0],
      ["lune", "A-5", 7],
    );
    const ledger = async () =>
      (await listBills(gateway, ada)).bills
        .map((bill) => `${bill.payee} ${bill.number} ${bill.remaining}`)
        .sort();
    const expected = {
      counts: { invoices: 3, added: 3, changed: 0, removed: 0 },
      skipped: [
        { code: "payee_unknown", row: 3 },
        { code: "payee_ambiguous", row: 4 },
      ],
      problems: [],
    };
    expect(await previewInvoices(gateway, ada, request)).toMatchObject({ ...expected, owed: ["47.00 EUR"] });
    expect(await ledger()).toEqual([]);
    expect(await importInvoices(gateway, cast.caller("finn"), request)).toMatchObject({ code: "wrong_role" });
    expect(await importInvoices(gateway, ada, request)).toMatchObject(expected);
    const listed = ["lune A-1 40.00 EUR", "lune A-5 7.00 EUR", "one A-4 0.00 EUR"];
    expect(await ledger()).toEqual(listed);
    expect((await listImports(gateway, ada))[0]).toMatchObject({
      name: "open.csv",
      importedBy: "ada",
      skipped: 2,
    });

    const strangers = await importInvoices(gateway, ada, fileOf(["Nobody", "B", 1]));
    expect([strangers.problems[0].code, await ledger()]).toEqual(["payee_unknown", listed]);
    await addAccount(cast, "second", { name: "Second", account: sampleAccount(9) }, "1.00 EUR");
    expect((await importInvoices(gateway, ada, request)).problems[0].message).toContain("several accounts");
    expect((await importInvoices(gateway, ada, { ...request, account: "second" })).counts.changed).toBe(3);
  });
});
