import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { inspect } from "../inspect";
import { workbookOf } from "./testing/workbooks";

const read = (file) => inspect(() => [file]);
const problemsOf = async (file) => (await read(file)).problems.map(({ message }) => message).join("\n");
const styled = (style, value) => ({ xml: `s="${style}"><v>${value}</v>` });
const HEADER = ["Vendor", "Num", "Due date", "Amount", "Open balance"];
const bill = (open) => ["Lune", "A-1", styled(1, 46400), styled(2, 1600), open];

test("a workbook's cells are read as the spreadsheet shows them", async () => {
  const rows = [
    ["Unpaid bills"],
    [],
    HEADER,
    bill(styled(2, "0.0999999999999091")),
    [
      { xml: 't="inlineStr"><is><t>Sol &amp; Co</t></is>' },
      styled(3, 4711),
      styled(1, 46401.75),
      styled(2, 70),
      { xml: 's="2"><f>12.5</f><v>0</v>' },
    ],
    ["TOTAL", null, null, { xml: "><f>SUM(D4:D5)</f>" }, null, null, "a note"],
  ];
  expect(await read(workbookOf({ Cover: [["Report"]], Bills: rows }))).toMatchObject({
    kind: "invoices",
    problems: [],
    records: [
      { payee: "Lune", number: "A-1", amount: "0.10 EUR", dueOn: "2027-01-13" },
      { payee: "Sol & Co", number: "004711", amount: "12.50 EUR", dueOn: "2027-01-14" },
    ],
  });
  const mac = workbookOf({ Bills: [HEADER, bill(5)] }, { properties: 'date1904="1"' });
  expect((await read(mac)).records).toMatchObject([{ dueOn: "2031-01-14" }]);
});

test.each([
  [1.234, "EUR has 2 decimal places"],
  [{ xml: 't="e"><v>#N/A</v>' }, '"#N/A" is not a number'],
  [{ xml: "><f>D2-5</f>" }, '"=D2-5" is not a number'],
  [null, "its open balance is empty"],
])("an open balance of %j is refused", async (cell, cause) => {
  expect(await problemsOf(workbookOf({ Bills: [HEADER, bill(cell)] }))).toContain(cause);
});

test("two sheets of bills are refused, unless one is hidden", async () => {
  const sheets = { Old: [HEADER, bill(1)], New: [HEADER, bill(2)] };
  expect(await problemsOf(workbookOf(sheets))).toContain('"Old" and "New" both list invoices');
  expect((await read(workbookOf(sheets, { hidden: ["Old"] }))).records).toMatchObject([
    { amount: "2.00 EUR" },
  ]);
});

test("a list of payees can be a workbook", async () => {
  const iban = "DE89370400440532013000";
  const file = workbookOf({
    Payees: [
      ["Name", "IBAN", "Ort", "Land"],
      ["Lune", iban, "Bonn", "Deutschland"],
    ],
  });
  expect(await read(file)).toMatchObject({ kind: "payees", problems: [], records: [{ name: "Lune", iban }] });
});

test("an archive unpacks to no more than it declares, and that is bounded", async () => {
  const file = Buffer.from(workbookOf({ Bills: [HEADER, bill(1)] }));
  const sizeAt = file.indexOf("PK\x01\x02") + 24;
  file.writeUInt32LE(100, sizeAt);
  expect(await problemsOf(file)).toContain("is damaged");
  const large = zipSync({ "xl/workbook.xml": new Uint8Array(64 * 2 ** 20 + 1) }, { level: 1 });
  expect(await problemsOf(large)).toContain("unpacks to at most 64 MB");
  expect(await problemsOf(zipSync({ "bills.csv": new Uint8Array(9) }))).toContain("no Excel workbook");
  expect(await problemsOf(Buffer.from("d0cf11e0a1b11ae1", "hex"))).toContain("Save it as .xlsx");
});
