import { expect, test } from "vitest";
import { inspect } from "../inspect";

/** Rows are separated by " / ". */
async function read(text, options = {}) {
  const { records, problems, warnings } = await inspect(
    () => [Buffer.from(text.replaceAll(" / ", "\n"))],
    0,
    options,
  );
  const said = (reasons) => reasons.map(({ message }) => message).join("\n");
  return {
    bills: records.map((bill) => `${bill.payee} ${bill.number} ${bill.amount} ${bill.dueOn}`),
    problems: said(problems),
    warnings: said(warnings),
  };
}

const BILL = "Lune,A-1,2027-01-13,EUR";
const withColumns = (columns, ...rows) =>
  [
    `Vendor,Invoice,Due date,Currency,${columns}`,
    ...rows.map((row) => (row.startsWith("!") ? row.slice(1) : `${BILL},${row}`)),
  ].join(" / ");
const amounts = (...written) =>
  `Payee;Invoice;Due;Amount${written.map((text, at) => ` / Lune;A-${at};2027-01-13;${text}`).join("")}`;
const dates = (...written) =>
  `Payee;Invoice;Amount;Due${written.map((text, at) => ` / Lune;A-${at};1 EUR;${text}`).join("")}`;

test.each([
  ["an open balance", withColumns("Amount,Open balance", "1600.00,400.00")],
  ["an amount paid", withColumns("Total,Amount paid", "1600.00,1200.00")],
  ["a balance headed Due", withColumns("Paid,Due", "1200.00,400.00")],
  ["a running balance too", withColumns("Amount,Open Balance,Balance", "1600,400,9000")],
  ["a reference too", withColumns("Reference,Amount", "PO-7,400")],
  ["tax apart", withColumns("Net amount,VAT", "320,80")],
  ["lines", withColumns("Description,Amount", "Paper,150", "Ink,300", "Discount,-50")],
  ["lines on two accounts", withColumns("Account,Amount", "Office,150", "Travel,250")],
  ["equal lines", withColumns("Line amount", "200", "200")],
  ["its total on each line", withColumns("Line amount,Total", "100,400", "236,400")],
  ["its amount beside net lines", withColumns("Line amount,Amount", "100,400", "236,400")],
  ["its balance on each line", withColumns("Amount,Open balance", "1000,400", "600,400")],
  ["a balance for each line", withColumns("Amount,Open balance", "1000,100", "600,300")],
  [
    "equal lines beside its total",
    withColumns(
      "Item,LineAmount,Total,InvoiceAmountPaid,InvoiceAmountDue",
      "a,800,1600,1200,400",
      "b,800,1600,1200,400",
    ),
  ],
  [
    "lines that name it once",
    withColumns("Description,Amount", "Paper,100", "!,,,,Ink,300", "!,,,,Total,400"),
  ],
  ["a row for its own total", withColumns("Description,Amount", "Paper,100", "Ink,300", "Subtotal,400")],
  ["totals without a label", withColumns("Amount", "400", "!Lune,,,,400", "!,,,EUR,400")],
  [
    "a draft and an order",
    withColumns(
      "Type,Status,Amount",
      "Bill,Open,400",
      "!Lune,A-2,,EUR,Bill,Draft,9",
      "!Lune,P-1,,EUR,Purchase Order,,9",
    ),
  ],
  [
    "an ageing report's sections",
    'Lune Ltd,,, / Ageing / ,Date,Transaction type,Num,Vendor display name,Due date,Past due,Amount,Open balance / Current / ,12/14/2026,Bill,A-1,Lune,01/13/2027,-11,"1,600.00",400.00 / Total for Current,,,,,,,"€1,600.00",€400.00 / TOTAL,,,,,,,"€1,600.00",€400.00 / "Saturday, January 2, 2027"',
  ],
  [
    "its payee above it",
    ",Num,Due Date,Open Balance (EUR) / Lune,,, / ,A-1,13 Jan 2027,400.00 / Total Lune,,,400.00",
  ],
  [
    "German headings",
    "Kreditor;Rechnungs-Nr.;Fällig am;Betrag;Offener Betrag in € / Lune;A-1;13.01.27;1.600;400,00 / Summe;;;1.600;400,00",
  ],
])("an export with %s gives the one bill", async (_, text) => {
  expect(await read(text)).toMatchObject({ bills: ["Lune A-1 400.00 EUR 2027-01-13"], problems: "" });
});

test.each([
  ["Amount,Open balance", "90.00,0.00"],
  ["Amount,Open balance", "90.00,-"],
  ["Amount,Open balance", "90.00,-5.00"],
  ["Amount,Status", "90.00,Paid"],
  ["Amount,Paid", "90.00,yes"],
])("a bill with %s of %s has nothing to pay", async (columns, row) => {
  expect(await read(withColumns(columns, row))).toMatchObject({
    bills: ["Lune A-1 0.00 EUR 2027-01-13"],
    problems: "",
  });
});

test.each(["Bill,-50.00", ",(50.00)", ",50.00-", ",−€50", "Vendor Credit,50.00", "Gutschrift,50"])(
  "%s is reported as a credit note",
  async (row) => {
    const { bills, problems, warnings } = await read(
      withColumns("Type,Amount", "Bill,400", `!Lune,C-2,,EUR,${row}`),
    );
    expect([bills, problems]).toEqual([["Lune A-1 400.00 EUR 2027-01-13"], ""]);
    expect(warnings).toContain('Row 3: "C-2" is a credit note');
  },
);

test("a supplier called Total is no total", async () => {
  const text = "Vendor,Invoice,Due,Amount / Total Energies,7,2027-01-13,5 EUR / Total,8,2027-01-13,5 EUR";
  expect((await read(text)).bills).toHaveLength(2);
});

test.each([
  [["1,250.50 EUR"], "1250.50 EUR"],
  [["EUR 1.250,5"], "1250.50 EUR"],
  [["1\u202f250,50 €"], "1250.50 EUR"],
  [["CHF 1'250.-"], "1250.00 CHF"],
  [["£1,250"], "1250.00 GBP"],
  [["1,25,000.0000 INR"], "125000.00 INR"],
  [["1.250 EUR", "7,50 EUR"], "1250.00 EUR"],
  [["1.250 KWD"], "1.250 KWD"],
  [["$5"], "5.00 CAD", { currency: "CAD" }],
  [["€5"], "5.00 EUR", { currency: "CAD" }],
])("the first of %j is %s", async (written, amount, options = {}) => {
  expect((await read(amounts(...written), options)).bills[0]).toBe(`Lune A-0 ${amount} 2027-01-13`);
});

test.each([
  [["03/04/2027", "13/04/2027"], "2027-04-03"],
  [["03/04/2027", "04/13/2027"], "2027-03-04"],
  [["3/4/27"], "2027-03-04", { dates: "month-first" }],
  [["04-04-2027"], "2027-04-04"],
  [["2027-04-03T00:00:00Z"], "2027-04-03"],
  [["April 3rd, 2027"], "2027-04-03"],
  [["3. März 2027"], "2027-03-03"],
  [["03-Apr-27"], "2027-04-03"],
  [["20270403"], "2027-04-03"],
  [["46400"], "2027-01-13"],
])("the first of %j is %s", async (written, day, options = {}) => {
  expect((await read(dates(...written), options)).bills[0]).toBe(`Lune A-0 1.00 EUR ${day}`);
});

test.each([
  [dates("03/04/2027"), "may be 2027-04-03 or 2027-03-04"],
  [dates("13/04/2027", "04/13/2027"), "some put the day first and some the month"],
  [dates("27-01-13"), "is not a date"],
  [dates(""), "the due date is missing"],
  [amounts("1.250 EUR"), "a thousand times"],
  [amounts("1,250 EUR", "1.00 EUR", "2,00 EUR"), "a thousand times"],
  [amounts("1.000 EUR", "1.00 EUR"), "EUR has 2 decimal places"],
  [amounts("12 50 EUR"), "is not a number"],
  [amounts("50.00 CR"), "is not a number"],
  [amounts("$5"), "which several currencies use"],
  [amounts("5", "5 USD"), 'the amount "5" has no currency'],
  [amounts("-5 EUR", "-6 EUR", "2 EUR"), "Most amounts are negative"],
  [withColumns("Amount (USD)", "5"), 'the currency is EUR, but the file gives its amount in "USD"'],
  [withColumns("Amount,Left to be paid", "9,5"), '"Left to be paid" may say how much is still owed'],
  [withColumns("Amount,Open balance", "9,"), "its open balance is empty"],
  [withColumns("Amount,Balance", "9,20"), "a running balance"],
  [withColumns("Amount,Status", "9,Partially paid"), "does not say how much is owed"],
  [withColumns("Amount,Paid", "9,1"), "may mean yes"],
  [withColumns("Amount,VAT", "100,19"), "may or may not include tax"],
  [withColumns("Amount,Total", "4,9"), '"Amount" is not its total'],
  [withColumns("Type,Amount", "Bill,9", "!Lune,7,,EUR,Bill Payment,-4"), "it is a payment"],
  [withColumns("Type,Amount", "Bill,9", "Credit,4"), "a row that is no bill also has the number"],
  [withColumns("Amount", "9", "9"), "one row repeats another"],
  [withColumns("Description,Amount", "Paper,9", "Ink,9"), "may be each line's or the whole bill's"],
  [
    withColumns("Description,Amount", "Supplies,9", "!,,,,Paper,4", "!,,,,Ink,5"),
    "row 2 may be a line, or the total",
  ],
  [withColumns("Description,Amount", "Paper,4", "Ink,5", "Total A-1,9"), "row 4 may be a line, or the total"],
  [
    withColumns("Description,Amount", "Supplies,1071.00", "Paper,400.00", "Ink,500.00"),
    "row 2 may be a line, or the total",
  ],
  [
    withColumns("Description,Amount", ",1011.07", "Paper,400", "Books,500"),
    "row 2 may be a line, or the total",
  ],
  [withColumns("Amount", "4", "5", "9"), "row 4 may be a line, or the total"],
  [withColumns("Description,Amount", "Paper,9", "!,,,,Total care,4"), "may be a total, or a line"],
  [withColumns("Amount", "9", "!,,,,4"), "the invoice number is missing"],
  [withColumns("Amount", "4", "!Lune,A-1,2027-02-13,EUR,7"), "differ in the due date"],
  ["Vendor,Invoice,Amount / Lune,A-1,5 EUR", "lacks a column for the due date"],
])("%s is refused with its cause", async (text, cause) => {
  expect((await read(text)).problems).toContain(cause);
});
