import { createReadStream } from "node:fs";
import { expect, test } from "vitest";
import { money } from "../../kernel/money/money";
import { conformanceJson, conformancePath, describeConformance } from "../../testing/conformance";
import { plainDecimal } from "./fields";
import { booking, payment, read, statementOf, supplier } from "./testing/files";
import { writeTransfers } from "./write-transfers";

function sums(records, keyOf) {
  const totals = {};
  for (const record of records)
    totals[keyOf(record)] = (totals[keyOf(record)] ?? 0n) + money(record.amount).minor;
  return totals;
}

const inMinorUnits = (totals) =>
  Object.fromEntries(
    Object.entries(totals).map(([key, sum]) => [key, money(`${sum} ${key.slice(0, 3)}`).minor]),
  );

describeConformance("the public samples", () => {
  test.each(conformanceJson("iso20022", "manifest.json").samples)("$file", async (sample) => {
    const message = await read(createReadStream(conformancePath("iso20022", sample.file)));
    expect(message).toMatchObject({ kind: sample.version.slice(0, 8), messageId: sample.messageId });
    const currencyOf = ({ amount }) => amount.slice(-3);
    if (message.kind === "pain.001") {
      expect(message.records).toHaveLength(sample.transactions);
      expect(sums(message.records, currencyOf)).toEqual(inMinorUnits(sample.sumByCurrency));
      expect(message.problems.some(({ code }) => code === "header_mismatch")).toBe(!sample.headerMatches);
      return;
    }
    expect(message.problems).toEqual([]);
    if (message.kind === "pain.002") {
      const about = (scope) => message.records.filter((record) => record.scope === scope);
      expect(about("file")[0]?.status ?? null).toBe(sample.groupStatus);
      expect(about("group").map(({ status }) => status)).toEqual(sample.batchStatuses);
      expect(
        about("transaction").map(({ endToEndId, status, reason = null }) => ({ endToEndId, status, reason })),
      ).toEqual(sample.transactionStatuses);
      expect(message.records[0].messageId).toBe(sample.originalMessageId);
      return;
    }
    const entries = message.ofType("entry");
    expect([message.ofType("statement").length, entries.length]).toEqual([sample.statements, sample.entries]);
    expect(sums(entries, (entry) => `${currencyOf(entry)} ${entry.direction}`)).toEqual(
      inMinorUnits(sample.entrySums),
    );
  });
});

const statement = statementOf([booking("12.50 EUR", [{ endToEndId: "E1", counterparty: supplier }])]);
const run = writeTransfers({
  version: "pain.001.001.09",
  messageId: "RUN",
  createdAtMs: 0,
  payments: [payment(1), payment(2)],
});
const withoutLines = ({ records }) => records.map((record) => ({ ...record, line: 0 }));

test.each([
  ["a national namespace", (xml) => xml.replace(/urn:iso[^"]+/, "http://example.ch/camt.053.001.08.ch.02")],
  ["a prefix", (xml) => xml.replace(/<(\/?)(?=[A-Z])/g, "<$1c:").replace("xmlns=", "xmlns:c=")],
  ["a BOM and a blank first line", (xml) => `\uFEFF\r\n${xml}`],
  ["an envelope", (xml) => xml.replace("<Document", "<Envelope><AppHdr/><Document") + "</Envelope>"],
  ["padded amounts", (xml) => xml.replace(">12.50<", "> +012.5000\n<")],
  ["CDATA", (xml) => xml.replace(">E1<", "><![CDATA[E]]>1<")],
  ["a bank's own additions", (xml) => xml.replace("</Stmt>", "</Stmt><SplmtryData><Ntry/></SplmtryData>")],
])("a statement with %s reads like a clean one", async (_, change) => {
  const changed = await read(change(statement));
  expect(changed.problems).toEqual([]);
  expect(withoutLines(changed)).toEqual(withoutLines(await read(statement)));
});

test("where the bytes are split makes no difference", async () => {
  const singly = [...Buffer.from(statement)].map((byte) => Uint8Array.of(byte));
  expect((await read(singly)).records).toEqual((await read(statement)).records);
});

test.each([
  ["doctype", statement.replace("<Document", '<!DOCTYPE d [<!ENTITY e SYSTEM "entity.txt">]><Document')],
  ["malformed_xml", statement.replace("E1", "&e;")],
  ["malformed_xml", statement.slice(0, -30)],
  ["not_utf8", [Buffer.from(statement, "latin1")]],
  ["invalid_amount", statement.replace(">12.50<", ">12,50<")],
  ["invalid_amount", statement.replace(">12.50<", ">12.505<")],
  ["invalid_amount", statement.replace(">12.50<", ">-12.50<")],
  ["invalid_direction", statement.replace(">DBIT<", ">D<")],
  ["misplaced", statement.replace(/<Ntry>.*<\/Ntry>/s, "<Entries>$&</Entries>")],
  ["no_account", statement.replace(/<Acct>.*?<\/Acct>/s, "")],
  ["several_messages", run + run],
  ["unknown_format", "<Document><CstmrDrctDbtInitn/></Document>"],
  ["too_large", "<a>".repeat(100)],
  ["too_large", `<a>${"<b/>".repeat(200_001)}</a>`],
  ["too_large", `<a>${"x".repeat(5_000_000)}</a>`],
  ["invalid_date", run.replace("2027-01-04", "2027-02-30")],
  ["invalid_date", statement.replace("<BookgDt><Dt>2027-01-04", "<BookgDt><Dt>04/01/2027")],
  ["not_a_transfer", run.replace(">TRF<", ">CHK<")],
  ["invalid_account", run.replace("M02606", "M02607")],
])("case %#: a file is refused as %s", async (code, content) => {
  expect((await read(content)).problems.map((problem) => problem.code)).toEqual([code]);
});

test("a header that disagrees with its transactions is refused, naming both figures", async () => {
  const { problems, records } = await read(run.replace(">2<", ">3<").replace(">20.00<", ">20.01<"));
  expect(problems.map(({ message }) => message)).toEqual([
    'The file\'s header gives the number of transactions (NbOfTxs) as "3", but it holds 2',
    'The file\'s header gives the control sum (CtrlSum) as "20.01", but its amounts add up to 20.00',
  ]);
  expect(records).toHaveLength(2);
});

test("a statement with an entry taken out no longer adds up, and says so", async () => {
  const { warnings } = await read(statement.replace(/<Ntry>.*<\/Ntry>/s, ""));
  expect(warnings[0].message).toContain("closes at 987.50 EUR, but its entries lead to 1000.00 EUR");
});

test("decimals are compared as numbers", () => {
  const written = ["020.500", ".5", "5.", "0.00", ".", "1e3"];
  expect(written.map(plainDecimal)).toEqual(["20.5", "0.5", "5", "0", undefined, undefined]);
});
