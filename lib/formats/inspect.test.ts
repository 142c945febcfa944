import { expect, test } from "vitest";
import { inspect } from "./inspect";
import { booking, statementOf } from "./iso20022/testing/files";
import { readPayeeList } from "./tables/payee-list";

const inspectText = (text, encoding) => inspect(() => [Buffer.from(text, encoding)]);
const DE = "DE89370400440532013000";
const FR = "FR1420041010050500013M02606";

test.each([
  ["nothing unusual", `name,iban\n"Müller, Hans",${DE}\nLune,${FR}\n`],
  ["semicolons, a BOM and CRLF", `\uFEFFname;iban\r\nMüller, Hans;${DE}\r\nLune;${FR}`],
  ["tabs and other headings", `IBAN\tSupplier Name\n${DE}\tMüller, Hans\n${FR}\tLune\n`],
  [
    "a title and blank rows",
    `Payees, all, 2027\n\n;\nName;IBAN;\n\nMüller, Hans;${DE};\n;;\nLune;${FR};\n\n`,
  ],
  ["spaced lower-case IBANs", `name, iban\n"Müller, Hans", de89 3704 0044 0532 0130 00\n Lune , "${FR}"`],
  ["a repeated header and row", `name;iban\nMüller, Hans;${DE}\nname;iban\nLune;${FR}\nLune;${FR}`],
  ["UTF-16", `\uFEFFname\tiban\r\nMüller, Hans\t${DE}\r\nLune\t${FR}`, "utf16le"],
])("a payee list with %s gives the same payees", async (_, text, encoding = "utf8") => {
  expect(await inspectText(text, encoding)).toMatchObject({
    kind: "payees",
    problems: [],
    records: [
      { name: "Müller, Hans", iban: DE },
      { name: "Lune", iban: FR },
    ],
  });
});

test.each([
  [`name,iban\n\nLune,${FR}7`, /^Row 3: iban .* has 27 characters/],
  [`name,iban\nLune,${FR}\nTotal,`, /^Row 3: "Total" has no account/],
  [`name,iban\n,${FR}`, /^Row 2: name .* empty/],
  [`iban,name\n${DE},Müller, Hans`, /^Row 2: .*more cells than the header/],
  [`name,iban\n"Lune,${FR}\nSol,${DE}`, /^Row 2: a quotation mark/],
  [`name,payee,iban\nA,B,${DE}`, /^Row 1: "name" and "payee"/],
  ["name,routing,account\nA,021000021,1.23457E+11", /^Row 2: a spreadsheet turned/],
  ["name,routing,account\nA,21000021,123456", /^Row 2: .*leading zeros/],
  [`name,iban,street\nA,${DE},Mainkai`, /^Row 2: town/],
  [`Lune,${FR}`, /^No header row/],
  ["name,iban\n", /no payees/],
  ["", /empty/],
  ["PK\x03\x04\x14\x00\x00\x00", /Excel workbook is damaged/],
  [`name,iban\nLune,${FR}\nMüller,${DE}`, /^Row 3: the text is not UTF-8/, "latin1"],
  [`name,iban\nLune,${FR}`, /^Row 1: the text is not UTF-8/, "utf16le"],
])("%j is refused with its cause", async (text, message, encoding = "utf8") => {
  const { problems } = await inspectText(text, encoding);
  expect(problems).toEqual([{ code: expect.any(String), message: expect.stringMatching(message) }]);
});

test("one list can mix IBANs with US and UK accounts, addresses and groups", async () => {
  const text = [
    "Name,IBAN,Routing number,Sort code,Account number,City,Country,Groups",
    `Lune,${FR},,,,Lyon,fr,"Suppliers, EU"`,
    "Prairie,,'021000021,,00123456,,US,",
    "Fen,,,60-16-13,31926819,,,",
  ].join("\n");
  expect((await readPayeeList([Buffer.from(text)])).payees).toMatchObject([
    { row: 2, groups: ["suppliers", "eu"], details: { address: { town: "Lyon", country: "FR" } } },
    { details: { account: { scheme: "us", routingNumber: "021000021", accountNumber: "00123456" } } },
    { details: { account: { scheme: "uk", sortCode: "601613", accountNumber: "31926819" } } },
  ]);
});

test("a statement is known by its content, and what could be read is listed beside its problems", async () => {
  const xml = statementOf([booking("1.00 EUR"), booking("2.00 EUR")]);
  expect(await inspectText(`\n ${xml.slice(0, xml.lastIndexOf("</Ntry>"))}`)).toMatchObject({
    kind: "camt.053",
    records: [{ amount: "1.00 EUR", direction: "DBIT" }],
    problems: [{ code: "malformed_xml" }],
  });
});

test("a payee list gives each payee at most one email address", async () => {
  const read = (email) =>
    readPayeeList([Buffer.from(`Name,IBAN,E-Mail\nAcme,DE89370400440532013000,"${email}"`)]);
  expect((await read(" ap@acme.example ")).payees).toMatchObject([{ details: { email: "ap@acme.example" } }]);
  expect((await read("ap@acme.example; b@else.example")).problems).toMatchObject([
    { message: expect.stringMatching(/^Row 2: email .*Expected one email address/) },
  ]);
});
