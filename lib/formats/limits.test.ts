import { expect, test } from "vitest";
import { payment, read } from "./iso20022/testing/files";
import { writeTransfers } from "./iso20022/write-transfers";
import { syntaxOf } from "./syntax";
import { readInvoiceList } from "./tables/invoice-list";
import { readPayeeList } from "./tables/payee-list";

const invoiceProblems = async (bytes) => (await readInvoiceList(bytes, {})).problems;
const payeeProblems = async (bytes) => (await readPayeeList(bytes)).problems;
const tooLarge = (limit) => ({ code: "too_large", message: expect.stringContaining(limit) });

test("a list holds 50,000 invoices and no more", async () => {
  const list = (rows) => [
    Buffer.from(
      `Payee,Invoice,Amount,Due\n${Array.from({ length: rows }, (_, row) => `a,B${row},1 EUR,2027-03-01\n`).join("")}`,
    ),
  ];
  expect(await invoiceProblems(list(50_000))).toEqual([]);
  expect(await invoiceProblems(list(50_001))).toEqual([tooLarge("50,000 invoices")]);
});

test("a list holds 5,000 payees and no more", async () => {
  const rows = Array.from({ length: 5001 }, (_, row) => `Payee ${row},60-16-13,${31_000_000 + row}`);
  const list = (count) => [
    Buffer.from(["Name,Sort code,Account number", ...rows.slice(0, count)].join("\n")),
  ];
  expect(await payeeProblems(list(5000))).toEqual([]);
  expect(await payeeProblems(list(5001))).toEqual([tooLarge("5,000 payees")]);
});

test.each([
  ["invoices", invoiceProblems],
  ["payees", payeeProblems],
])("a list of %s is not read past 10 MB", async (_name, problemsOf) => {
  let megabytes = 0;
  function* long() {
    while (++megabytes < 20) yield Buffer.alloc(2 ** 20, "a");
  }
  expect(await problemsOf(long())).toEqual([tooLarge("10 MB")]);
  expect(megabytes).toBe(11);
});

test("a bank file is at most 200 MB, whether its size is known beforehand or only as it is read", async () => {
  const start = Buffer.from("<Document>");
  expect(await syntaxOf([start], 200 * 2 ** 20)).toBe("xml");
  expect(await syntaxOf([start], 200 * 2 ** 20 + 1)).toEqual(tooLarge("200 MB"));
  // Zeroed memory costs nothing until it is read.
  const rest = Buffer.alloc(200 * 2 ** 20 + 1 - start.length);
  expect((await read([start, rest])).problems).toEqual([tooLarge("200 MB")]);
});

test("a payment file holds at most 5,000 transactions", async () => {
  const payments = Array.from({ length: 5001 }, (_, number) => payment(number));
  const file = await read(
    writeTransfers({ version: "pain.001.001.09", messageId: "M1", createdAtMs: 0, payments }),
  );
  expect(file.problems).toEqual([tooLarge("5,000 transactions")]);
});
