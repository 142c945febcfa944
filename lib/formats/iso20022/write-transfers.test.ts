import { expect, test } from "vitest";
import { TRANSFER_VERSIONS } from "../../kernel/catalogue/connector";
import { describeConformance } from "../../testing/conformance";
import { fitPayment } from "./fit-payment";
import {
  american,
  booking,
  british,
  payment,
  read,
  schemaErrors,
  statementOf,
  supplier,
} from "./testing/files";
import { paymentFiles, paymentGroups, writeTransfers } from "./write-transfers";
import { checkAccount } from "./written-account";

const messageId = "f".repeat(32);
const payments = [
  payment(1, { reference: "</Ustrd> & ]]> “quoted”" }),
  payment(2, { reference: "RF18539007547034" }),
  payment(3, { amount: "1500 JPY", debtor: supplier, creditor: british }),
  payment(4, { amount: "0.125 KWD", debtor: british, creditor: american }),
  payment(5, { executeOn: "2027-01-05" }),
];
const write = (version) => writeTransfers({ version, messageId, createdAtMs: 0, payments });

describeConformance("the XSDs", () => {
  test.each(TRANSFER_VERSIONS)("accept a %s file", async (version) => {
    expect(await schemaErrors(version, write(version))).toEqual([]);
  });

  test("refuse one version's file under the other's name", async () => {
    const mislabelled = write("pain.001.001.03").replace("001.001.03", "001.001.09");
    expect(await schemaErrors("pain.001.001.09", mislabelled)).not.toEqual([]);
  });

  test("accept the sandbox bank's statement", async () => {
    const returned = { endToEndId: "E1", amount: "1.00 EUR", counterparty: american, returnReason: "AC04" };
    const xml = statementOf([
      booking("2000.00 EUR", [], { groupId: "G1", bankReference: "B1", text: "Run" }),
      booking("1.00 EUR", [returned], { direction: "CRDT" }),
    ]);
    expect(await schemaErrors("camt.053.001.08", xml)).toEqual([]);
  });
});

test.each(TRANSFER_VERSIONS)("a %s file reads back as what was paid", async (version) => {
  const { problems, records } = await read(write(version));
  expect(problems).toEqual([]);
  expect(records.map((record) => ({ ...record, account: checkAccount(record.creditor) }))).toMatchObject(
    payments.map(({ id, amount, reference, executeOn, creditor: { name, account } }) => {
      return { endToEndId: id, amount, reference, executeOn, name, account };
    }),
  );
});

test("addresses and creditor references are structured", () => {
  const xml = write("pain.001.001.09").replaceAll("\n", "");
  expect(xml).toContain("<PstlAdr><TwnNm>Lyon</TwnNm><Ctry>FR</Ctry></PstlAdr>");
  expect(xml).toContain("<Ref>RF18539007547034</Ref>");
});

test("payments share a group only when account, currency and day agree", () => {
  expect([...paymentGroups(messageId, payments).values()].map((group) => group.length)).toEqual([2, 1, 1, 1]);
});

const holder = (iban, more) => ({ name: "Lune", account: { scheme: "iban", iban }, ...more });
const QR = holder("CH4431999123000889012");
const QR_REFERENCE = "21 00000 00003 13947 14300 09017";
const [SWISS, BELGIAN] = [holder("CH9300762011623852957"), holder("BE68539007547034")];
const WORDY = holder("FR1420041010050500013M02606", {
  name: `Łódź & Ærø “Ω” ${"x".repeat(60)}`,
  address: { street: "ß".repeat(70), building: "1", postCode: "90-001", town: "Łódź", country: "PL" },
});

test.each([
  [undefined, { reference: "A–1_b 5€ Ł" }, "A-1-b 5EUR L"],
  ["swiss", { reference: "Zürich_1 – Ł", creditor: SWISS }, "Zürich_1 - L"],
  ["iso", { reference: "A–1_b 5€ Ł" }, "A–1_b 5€ Ł"],
  [undefined, { reference: "Ł_1", amount: "1.00 USD" }, "Ł_1"],
  ["sepa", { reference: "Ł_1", amount: "1.00 USD" }, "L-1"],
  [undefined, { reference: "rf18 5390 0754 7034" }, "RF18539007547034"],
  [undefined, { reference: "RF19 5390 0754 7034" }, "RF19 5390 0754 7034"],
  [undefined, { reference: "***090/9337/55493***", creditor: BELGIAN }, "090933755493"],
  [undefined, { reference: "+++090/9337/55493+++" }, "+++090/9337/55493+++"],
  ["swiss", { reference: QR_REFERENCE, creditor: QR }, QR_REFERENCE.replaceAll(" ", "")],
])("under the profile %s, %j goes to the bank as %s", (profile, fields, filed) => {
  expect(fitPayment(profile, payment(1, fields)).reference).toBe(filed);
});

test.each([
  [{ reference: "INV\u00071" }, "unfit_for_file"],
  [{ reference: `${"x".repeat(139)}€` }, "unfit_for_file"],
  [{ creditor: QR }, "qr_reference_required"],
  [{ creditor: QR, reference: "RF18539007547034" }, "qr_reference_required"],
  [{ creditor: QR, reference: QR_REFERENCE.replace(/7$/, "8") }, "qr_reference_required"],
  [{ creditor: QR, reference: QR_REFERENCE, amount: "1.00 USD" }, "qr_reference_required"],
  [{ amount: "1000000000.00 EUR" }, "too_large_for_sepa"],
])("%j cannot be sent: %s", (fields, fault) => {
  expect(fitPayment(undefined, payment(1, fields))).toBe(fault);
});

const mixed = [
  { creditor: WORDY, reference: "<A>_1 €" },
  { creditor: BELGIAN, reference: "+++090/9337/55493+++" },
  { creditor: holder("RS35260005601001611379"), reference: "RF18 5390 0754 7034" },
  { creditor: QR, reference: QR_REFERENCE },
  { creditor: american, amount: "1.00 USD" },
];

function filesOf(format, debtor) {
  const fitted = mixed.map((fields, at) =>
    fitPayment(format.profile, payment(at, { ...fields, debtor, debtorCurrency: "EUR" })),
  );
  const customer = { customerId: "K-1", customerIdScheme: "BANK", customerIdIssuer: "X" };
  return paymentFiles(format.profile, fitted).map((some) =>
    writeTransfers({ ...customer, ...format, messageId, createdAtMs: 0, payments: some }),
  );
}

test("SEPA payments have a file of their own, and each kind of reference its own markup", () => {
  const files = filesOf({ version: "pain.001.001.09", localInstrument: { code: "INST" } }, supplier);
  const [sepa, others] = files.map((xml) => xml.replaceAll("\n", ""));
  expect(files.map((xml) => xml.match(/<CdtTrfTxInf>/g).length)).toEqual([3, 2]);
  expect(sepa).toContain(`<Nm>Lodz + Aero 'O' ${"x".repeat(54)}</Nm>`);
  expect(sepa).toMatch(
    /<Id>K-1<.*<LclInstrm><Cd>INST<.*<Issr>BBA<\/Issr><\/Tp><Ref>090933755493<.*<Issr>ISO</,
  );
  expect(others).toContain("<Prtry>QRR</Prtry></CdOrPrtry></Tp><Ref>210000000003139471430009017</Ref>");
  expect(others).not.toMatch(/SEPA|INST</);
});

describeConformance("each profile's files", () => {
  test.each([
    [undefined, "03", WORDY, ["national/german-pain.001.001.03", "pain.001.001.03"]],
    ["swiss", "03", SWISS, Array(2).fill("national/swiss-pain.001.001.03.ch.02")],
    ["swiss", "09", SWISS, Array(2).fill("pain.001.001.09")],
    ["iso", "03", WORDY, Array(2).fill("pain.001.001.03")],
  ])("meet their schemas: %s %s", async (profile, version, debtor, schemas) => {
    const localInstrument = profile && { proprietary: "CH01" };
    const files = filesOf({ profile, version: `pain.001.001.${version}`, localInstrument }, debtor);
    expect(await Promise.all(schemas.map((schema, at) => schemaErrors(schema, files[at])))).toEqual([[], []]);
  });
});
