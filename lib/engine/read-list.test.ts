import { expect, test } from "vitest";
import { readList } from "./read-list";

test("a long list is read on another thread, with its options and its problems", async () => {
  const rows = Array.from({ length: 1000 }, (_, at) => `Lune,B-${at},03/04/2027,${at ? "7.50" : "lots"}`);
  const file = Buffer.from(["Vendor,Invoice,Due,Amount", ...rows].join("\n"));
  const { invoices, problems } = await readList("invoices", file, { currency: "EUR", dates: "day-first" });
  expect(invoices).toHaveLength(999);
  expect(invoices[0]).toMatchObject({ number: "B-1", amount: "7.50 EUR", dueOn: "2027-04-03" });
  expect(problems).toEqual([{ code: "invalid_row", message: 'Row 2: the amount "lots" is not a number' }]);
});
