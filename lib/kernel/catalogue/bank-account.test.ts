import { expect, test } from "vitest";
import { conformanceJson, describeConformance } from "../../testing/conformance";
import { parseWith } from "../refusal";
import { accountKey, bankAccountSchema, countryOf, displayAccount, payeeDetailsSchema } from "./bank-account";

const read = (account) => parseWith(bankAccountSchema, account);
const iban = (typed) => read({ scheme: "iban", iban: typed });

describeConformance("the IBAN registry", () => {
  test("every example is accepted, spaced and in lower case too", () => {
    for (const example of conformanceJson("iban", "registry-examples.json")) {
      const account = iban(example.print.toLowerCase());
      expect(account).toEqual({ scheme: "iban", iban: example.iban });
      expect(countryOf(account)).toBe(example.country);
    }
  });

  test("wrong check digits are refused", () => {
    for (const example of conformanceJson("iban", "bad-check-digits.json"))
      expect(iban(example.iban)).toMatchObject({ refused: "invalid", field: "iban" });
  });
});

test.each([
  [{ scheme: "iban", iban: "IBAN: de89\u00a03704-0044 0532 0130 00\u200b" }, "DE89 3704 0044 0532 0130 00"],
  [
    { scheme: "us", routingNumber: "021 000 021", accountNumber: "0012-3456" },
    "Routing 021000021, account 00123456",
  ],
  [
    { scheme: "uk", sortCode: "60–16–13", accountNumber: "3192 6819" },
    "Sort code 60-16-13, account 31926819",
  ],
])("what people type is normalised: %j", (typed, shown) => {
  const account = read(typed);
  expect(displayAccount(account)).toBe(shown);
  expect(read(account)).toEqual(account);
});

test.each([
  [{ scheme: "iban", iban: "DE8937040044053201300" }, "has 22 characters, and this has 21"],
  [{ scheme: "iban", iban: "DE89370400440532013001" }, "check digits"],
  [{ scheme: "iban", iban: "US12345678" }, "country that issues them"],
  [{ scheme: "iban", iban: "DE89370400440532013000", bic: "COBA" }, "8 or 11"],
  [{ scheme: "us", routingNumber: "21000021", accountNumber: "123456" }, "leading zeros"],
  [{ scheme: "us", routingNumber: "021000022", accountNumber: "123456" }, "check digit"],
  [{ scheme: "uk", sortCode: "601613", accountNumber: "1926819" }, "8 digits"],
])("a mistake is named: %j", (typed, cause) => {
  expect(read(typed).message).toContain(cause);
});

test("a GB IBAN and its sort code and number are one account", () => {
  const domestic = read({ scheme: "uk", sortCode: "601613", accountNumber: "31926819" });
  expect(accountKey(iban("GB29NWBK60161331926819"))).toBe(accountKey(domestic));
});

test("a payee's text is tidied, and what a payment file cannot carry is refused", () => {
  const account = iban("DE89370400440532013000");
  const payee = (fields) => parseWith(payeeDetailsSchema, { name: "Acme", account, ...fields });
  expect(payee({ name: " Mu\u0308ller \n GmbH ", address: { town: "Köln", country: "de" } })).toEqual({
    name: "Müller GmbH",
    account,
    address: { town: "Köln", country: "DE" },
  });
  expect(payee({ name: "Acme\u0007" }).field).toBe("name");
  expect(payee({ address: { town: "London", country: "UK" } }).field).toBe("address.country");
});
