import { expect, test } from "vitest";
import { TRANSFER_VERSIONS } from "../../kernel/catalogue/connector";
import { describeConformance } from "../../testing/conformance";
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
import { faultInPayment, paymentGroups, writeTransfers } from "./write-transfers";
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

test("a reference that a file cannot carry is a fault, not altered", () => {
  expect(faultInPayment(payment(1))).toBeUndefined();
  expect(faultInPayment(payment(1, { reference: "INV\u00071" }))).toContain("control characters");
  expect(faultInPayment(payment(1, { reference: "x".repeat(141) }))).toContain("140");
});
