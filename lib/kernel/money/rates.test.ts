import { expect, test } from "vitest";
import { formatMoney, money } from "./money";
import { convert, inBase, rateTableSchema } from "./rates";

const table = { base: "EUR", rates: { USD: "0.92", JPY: "0.0061", KWD: "3.01", GBP: "1.17" } };

test.each([
  ["100.00 USD", "92.00 EUR"],
  ["0.01 USD", "0.01 EUR"],
  ["1 JPY", "0.01 EUR"],
  ["1000000 JPY", "6100.00 EUR"],
  ["1.001 KWD", "3.02 EUR"],
  ["92.00 EUR", "100.00 USD"],
  ["100.00 GBP", "127.18 USD"],
  ["1.00 EUR", "164 JPY"],
  ["5.00 CHF", "5.00 CHF"],
])("%s counts as %s", (amount, counted) => {
  const { currency } = money(counted);
  expect(formatMoney({ currency, minor: convert(table, money(amount), currency) })).toBe(counted);
});

test("a currency with no rate has no amount in the base currency", () => {
  expect(inBase(table, money("1.00 CHF"))).toBeUndefined();
  expect(inBase(undefined, money("1.00 EUR"))).toBeUndefined();
  expect(inBase(table, money("1.00 EUR"))).toBe(100n);
});

test.each(["0", "0.00", "-1", "1e3", "0,92", ".5", "0.0000000000001", 0.92])("%s is no rate", (rate) => {
  expect(rateTableSchema.safeParse({ base: "EUR", rates: { USD: rate } }).success).toBe(false);
});
