import { validateXML } from "xmllint-wasm";
import { conformanceText } from "../../../testing/conformance";
import { readMessage } from "../read-message";
import { writeStatement } from "../write-statement";

const treasury = {
  name: "Example Bank AG",
  account: { scheme: "iban", iban: "DE89370400440532013000", bic: "COBADEFFXXX" },
  address: { street: "Mainkai", building: "1", postCode: "60311", town: "Frankfurt", country: "DE" },
};
export const supplier = {
  name: "Müller & Söhne <Holz>",
  account: { scheme: "iban", iban: "FR1420041010050500013M02606" },
  address: { town: "Lyon", country: "FR" },
};
export const american = {
  name: "Prairie Tools",
  account: { scheme: "us", routingNumber: "021000021", accountNumber: "00123456" },
};
export const british = {
  name: "Fen Paper",
  account: { scheme: "uk", sortCode: "601613", accountNumber: "31926819" },
};

const idOf = (number) => number.toString(16).padStart(32, "a");

export function payment(number, fields = {}) {
  const defaults = { debtor: treasury, creditor: supplier, amount: "10.00 EUR", executeOn: "2027-01-04" };
  return { id: idOf(number), reference: `INV-${number}`, ...defaults, ...fields };
}

export function booking(amount, transactions = [], fields = {}) {
  return {
    amount,
    direction: "DBIT",
    bookedOn: "2027-01-04",
    code: "PMNT/ICDT/ESCT",
    transactions,
    ...fields,
  };
}

export function statementOf(bookings, fields = {}) {
  const period = { from: "2027-01-04", to: "2027-01-04", createdAtMs: 0 };
  const defaults = { id: "S1", account: treasury.account, openingBalance: "1000.00 EUR" };
  return writeStatement({ ...defaults, ...period, bookings, ...fields });
}

export async function read(content) {
  const records = [];
  const bytes = typeof content === "string" ? [Buffer.from(content)] : content;
  const message = await readMessage(bytes, (some) => void records.push(...some));
  return { ...message, records, ofType: (type) => records.filter((record) => record.type === type) };
}

export async function schemaErrors(version, xml) {
  const { errors } = await validateXML({ xml, schema: conformanceText("iso20022", "xsd", `${version}.xsd`) });
  return errors.map(({ message }) => message);
}
