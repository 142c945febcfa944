import { readFileSync } from "node:fs";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { formatDecimal, money } from "../kernel/money/money";
import { conformanceJson, conformancePath, describeConformance } from "../testing/conformance";
import { inspect } from "./inspect";
import { booking, statementOf, supplier } from "./iso20022/testing/files";
import { namesAccount } from "./iso20022/written-account";
import { readBankFile } from "./read-bank-file";

const inspected = (content) => inspect(() => [Buffer.from(content)], content.length);

async function read(content) {
  const records = [];
  const file = { name: "", size: content.length, open: () => [Buffer.from(content)] };
  const result = await readBankFile(file, (some) => void records.push(...some));
  return { ...result, entries: records.filter(({ type }) => type === "entry") };
}

describeConformance("statements in other formats", () => {
  test("read as their manifest says", async () => {
    for (const { file, entries, entrySums } of conformanceJson("statements", "manifest.json")) {
      const { kind, records, problems } = await inspected(readFileSync(conformancePath("statements", file)));
      const sums = {};
      for (const { amount, direction } of records) {
        const key = `${amount.slice(-3)} ${direction}`;
        const minor = money(`${sums[key] ?? 0} EUR`).minor + money(amount).minor;
        sums[key] = formatDecimal({ minor, currency: "EUR" });
      }
      expect([kind, problems, records.length, sums], file).toEqual([
        file.split("/")[0],
        [],
        entries,
        entrySums,
      ]);
    }
  });
});

const ID = "0123456789abcdef0123456789abcdef";
const MT940 = `{1:F01EXAMDEFFAXXX0000000000}{2:O940EXAMDEFFXXXXN}{4:
:20:DAILY
:25:37040044/0532013000EUR
:28C:1/1
:60F:C261230EUR100,
:61:2612310104DR12,5NTRFNONREF//B1
:86:116?00UEBERWEISUNG?20EREF+${ID.slice(0, 22)}?21${ID.slice(22)}?22SVWZ+Rech
nung 7?31DE89370400440532013000?32Müller &?33 Söhne
:61:270104RD2,NTRFNONREF
:86:/RTRN/AC04/EREF/E2/CNTP/NL91ABNA0417164300/ABNANL2A/Tulp B.V./Delft/REMI/USTD//Order 9/
:62F:C270104EUR89,50
-}`;
const BAI2 = `01,BANK,US,270104,0800,1,,,2/
02,US,BANK,1,270104,,USD,2/
03,00123456,,010,500,,/
16,495,1250,V,270104,,B1,C1,Wire to Prairie, Inc.
88,invoice 7
16,890,,,,,A note/
16,168,200,0,,,Returned/
49,1950,6/
98,1950,1,8/
99,1950,1,10/`;
const XML = statementOf([booking("1.00 EUR", [{ counterparty: supplier }])]);

test("an MT940 gives its parties, ids and returns in either structure", async () => {
  expect(await read(MT940)).toMatchObject({
    warnings: [],
    entries: [
      {
        ...{ amount: "12.50 EUR", direction: "DBIT", bookedOn: "2027-01-04", bankReference: "B1" },
        statement: { account: { bankCode: "37040044", number: "0532013000" } },
        details: [
          {
            endToEndId: ID,
            reference: "Rechnung 7",
            creditor: { name: "Müller & Söhne", account: { iban: "DE89370400440532013000" } },
          },
        ],
      },
      {
        ...{ direction: "CRDT", isReversal: true },
        details: [
          { endToEndId: "E2", returnReason: "AC04", reference: "Order 9", debtor: { name: "Tulp B.V." } },
        ],
      },
    ],
  });
});

test("a BAI2 file gives its texts whole, and its returns", async () => {
  expect(await read(BAI2)).toMatchObject({
    warnings: [],
    entries: [
      { amount: "12.50 USD", direction: "DBIT", details: [{ reference: "Wire to Prairie, Inc. invoice 7" }] },
      { amount: "2.00 USD", direction: "CRDT", isReversal: true },
    ],
  });
});

test.each([
  ["declared Latin-1", XML, Buffer.from(XML.replace("UTF-8", "ISO-8859-1"), "latin1")],
  ["UTF-16", XML, Buffer.from(`\uFEFF${XML.replace("UTF-8", "UTF-16")}`, "utf16le")],
  ["UTF-8 that calls itself UTF-16", XML, XML.replace("UTF-8", "utf-16")],
  ["MT940 in UTF-16", MT940, Buffer.from(`\uFEFF${MT940}`, "utf16le").swap16()],
  ["MT940 with bare carriage returns", MT940, MT940.replaceAll("\n", "\r")],
])("%s reads like the clean file", async (_name, clean, saved) => {
  expect(await read(saved)).toEqual(await read(clean));
});

const zipOf = (files, options) =>
  zipSync(
    Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])),
    options,
  );

test("an archive gives the entries of all its statements, and names what it passes over", async () => {
  const files = {
    "a.xml": XML + XML,
    "b/day.sta": MT940,
    "c.bai": BAI2,
    "d.pdf": "%PDF-1.7",
    "__MACOSX/._a": "x",
  };
  const { problems, warnings, entries } = await read(zipOf(files));
  expect([problems, entries.length]).toEqual([[], 6]);
  expect(warnings).toMatchObject([
    { message: expect.stringMatching(/"d.pdf" was passed over. This is a PDF/) },
  ]);
});

function declaring(size) {
  const zip = Buffer.from(zipOf({ "a.xml": XML + " ".repeat(100_000) }));
  zip.writeUInt32LE(size, 22);
  zip.writeUInt32LE(size, zip.lastIndexOf("PK\x01\x02") + 24);
  return zip;
}
const edited = Buffer.from(zipOf({ "a.xml": XML }, { level: 0 }))
  .toString("latin1")
  .replace(">1.00<", ">2.00<");

test.each([
  [/unpacks to at most 200 MB/, declaring(201 * 2 ** 20)],
  [/ZIP archive .* damaged/, declaring(2000)],
  [/ZIP archive .* damaged/, Buffer.from(edited, "latin1")],
  [/ZIP archive .* damaged/, zipOf({ "a.xml": XML }).subarray(0, -30)],
  [/"b.sta": Line 5: the statement is cut short/, zipOf({ "a.xml": XML, "b.sta": MT940.split(":62F")[0] })],
  [/holds no statement.*PDF/, zipOf({ "a.pdf": "%PDF-1.7" })],
  [/Line 6: .* is not written as in/, MT940.replace("12,5", "12.5")],
  [/Line 6: .* is not a date/, MT940.replace("0104DR", "0230DR")],
  [/cut short/, BAI2.split("\n49")[0]],
  [/Line 4: the amount "12.50" is not in minor units/, BAI2.replace("1250", "12.50")],
  [/Line 4: the type "000"/, BAI2.replace("495", "000")],
  [
    /bank's CSV statement.*camt.053, MT940 or BAI2/,
    "Booking date,Name,IBAN,Description,Amount\n2027-01-04,A,B,C,-1",
  ],
  [/OFX/, "OFXHEADER:100\nDATA:OFXSGML"],
  [/SWIFT message other than/, "{1:F01EXAMDEFF}{2:I103}{4:\n:20:X\n:23B:CRED"],
  [/pain.008/, "<Document><CstmrDrctDbtInitn/></Document>"],
  [/encoding "ebcdic"/, XML.replace("UTF-8", "ebcdic")],
])("a file is refused with %s", async (message, content) => {
  expect((await inspected(content)).problems[0].message).toMatch(message);
});

test.each([
  ["SE4550000000058398257466", { number: "58398257466" }, true],
  ["SE4550000000058398257466", { number: "8398257466" }, false],
  ["DE89370400440532013000", { bankCode: "37040044", number: "532013000" }, true],
  ["DE89370400440532013000", { number: "37040044/532013000" }, true],
  ["DE89370400440532013000", { number: "37040045/532013000" }, false],
  ["DE89370400440532013000", { bankCode: "37040045", number: "532013000" }, false],
  ["NL91ABNA0417164300", { number: "417164300" }, true],
  ["GB29NWBK60161331926819", { number: "60161331926819" }, true],
  ["GB29NWBK60161331926819", { number: "31926819" }, true],
])("%s is meant by %j: %s", (iban, written, isMeant) => {
  expect(namesAccount(written, { scheme: "iban", iban })).toBe(isMeant);
});

test("an MT940 whose lines are padded reads the same", async () => {
  const references = async (text) => (await read(text)).entries.map(({ details }) => details[0].reference);
  expect(await references(MT940.replaceAll("\n", "   \n"))).toEqual(["Rechnung 7", "Order 9"]);
});

test("an amount with an exponent is read only if it cannot have been rounded", async () => {
  const bill = (amount) => inspected(`Vendor,Invoice,Due,Amount,Currency\nLune,7,2027-01-15,${amount},EUR`);
  expect((await bill("1.60050E+03")).records[0].amount).toBe("1600.50 EUR");
  expect((await bill("1.60E+03")).problems[0].message).toMatch(/may have been rounded/);
});
