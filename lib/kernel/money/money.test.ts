import fc from "fast-check";
import { expect, test } from "vitest";
import { typedMoney } from "../../formats/typed-money";
import { displayMoney } from "./display";
import { amountSchema, formatMoney, MAX_MINOR, parseMoney } from "./money";

test.each([
  ["1250 EUR", "1250.00 EUR"],
  ["0.5 EUR", "0.50 EUR"],
  ["1000 JPY", "1000 JPY"],
  ["1.234 BHD", "1.234 BHD"],
  ["90071992547409.91 EUR", "90071992547409.91 EUR"],
])("%s is the amount %s", (typed, normal) => expect(amountSchema.parse(typed)).toBe(normal));

test.each([
  "0.00 EUR",
  "-1.00 EUR",
  "+1.00 EUR",
  "1e3 EUR",
  "1,000.00 EUR",
  "1.001 EUR",
  "1.5 JPY",
  "1. EUR",
  ".5 EUR",
  "01.00 EUR",
  "1.00 eur",
  "1.00EUR",
  "1.00  EUR",
  "1.00 EUR\n",
  "1.00 ZZZ",
  "١٢ EUR",
  "90071992547409.92 EUR",
  12.5,
])("%j is not an amount", (typed) => expect(amountSchema.safeParse(typed).success).toBe(false));

test("every amount survives being written and read", () => {
  const amounts = fc.record({
    minor: fc.bigInt(0n, MAX_MINOR),
    currency: fc.constantFrom("EUR", "JPY", "KWD", "CLF"),
  });
  fc.assert(
    fc.property(amounts, (amount) => void expect(parseMoney(formatMoney(amount))).toEqual(amount)),
    { seed: 1 },
  );
});

test("an amount is read as it is shown or typed, unless a comma could be a decimal point", () => {
  const read = (typed) => amountSchema.safeParse(typedMoney(typed, "EUR")).data;
  for (const typed of ["1,250.00 EUR", " 1250 ", "1,250", "eur 1\u00a0250", "1250EUR"])
    expect(read(typed)).toBe("1250.00 EUR");
  expect(read("1,250.000 BHD")).toBe("1250.000 BHD");
  for (const typed of ["1,250 BHD", "12,50", "1.250", "1.250,00", "0,250", "USD 5 EUR", "5 euro"])
    expect(read(typed)).toBeUndefined();
});

test("people see thousands grouped, and decimals as they are", () => {
  expect(["1234567.891 BHD", "999.00 EUR", "-1000 JPY"].map(displayMoney)).toEqual([
    "1,234,567.891 BHD",
    "999.00 EUR",
    "-1,000 JPY",
  ]);
});
