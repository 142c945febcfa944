import { expect, test } from "vitest";
import { proposeBatchAs, voteOnBatchAs } from "../../demo/batches";
import { sampleAccount, setPayees } from "../../demo/set-up";
import { payment } from "../../formats/iso20022/testing/files";
import { writeTransfers } from "../../formats/iso20022/write-transfers";
import { orThrow } from "../../kernel/refusal";
import { expectVerified } from "../../testing/verified";
import { ACME, openBankRig, STRANGER } from "../bank/testing/bank-rig";
import { readPaymentRun, readPaymentRunAs } from "../batches/payment-run";
import { previewPayeeImport } from "./payee-import";

const iban = (number) => sampleAccount(number).iban;
const messagesOf = ({ problems }) => problems.map(({ message }) => message);

const preview = ({ gateway, cast }, rows, person = "ada") =>
  previewPayeeImport(gateway, cast.caller(person), {
    file: Buffer.from(rows.join("\n")),
    verification: "bank_letter",
    groups: ["imported"],
  });

test("a list of payees is one change by two people, and importing it again changes nothing", async () => {
  const rig = await openBankRig();
  const { cast, gateway } = rig;
  await setPayees(cast, [{ id: "barred", name: "Barred", account: sampleAccount(4), blocked: true }]);
  const rows = [
    "Name;IBAN;Id",
    `${ACME.name};${iban(2)}`,
    `Lune;${iban(20)}`,
    `Globex;${iban(21)};GLOBEX`,
    `Renamed;${iban(4)}`,
  ];
  expect((await preview(rig, rows, "cleo")).code).toBe("wrong_role");
  const { rows: shown, draft } = await preview(rig, rows);
  expect(shown.map(({ effect }) => effect)).toEqual(["unchanged", "new", "account_changed", "changed"]);
  const { payees } = gateway.peek();
  orThrow(await cast.signDraft("ada", draft));
  expect(payees.size).toBe(3);
  orThrow(await cast.signDraft("ben", draft));
  expect(shown.map(({ id }) => payees.get(id))).toMatchObject([
    { groups: ["suppliers"], verification: "call_back" },
    { groups: ["imported"], verification: "bank_letter" },
    { id: "globex", accountChanged: true, verification: "bank_letter" },
    { id: "barred", blocked: true },
  ]);
  expect((await preview(rig, rows)).draft).toBeUndefined();
  await expectVerified(gateway);

  const unclear = await preview(rig, [
    "Name,IBAN,Id",
    `Lune,${iban(30)}`,
    `A,${iban(31)},a b`,
    `B,${iban(32)},x`,
    `C,${iban(33)},X`,
  ]);
  expect(unclear.draft).toBeUndefined();
  expect(messagesOf(unclear)).toEqual(
    [/^Row 2: .*another account/, /^Row 3: the id "a b"/, /^Row 5: row 4 is already/].map((pattern) =>
      expect.stringMatching(pattern),
    ),
  );
});

test("a pain.001 file becomes one batch under the agent's grant", async () => {
  const rig = await openBankRig();
  const { gateway, bot } = rig;
  const debtor = { name: "Test Bank", account: sampleAccount(1) };
  const fileOf = (...payments) =>
    writeTransfers({
      version: "pain.001.001.03",
      messageId: "RUN-1",
      createdAtMs: 0,
      payments: payments.map((fields, number) =>
        payment(number, { debtor, creditor: ACME, executeOn: "2020-01-02", ...fields }),
      ),
    });
  const runOf = (xml, undated = true, agent = "bot") =>
    readPaymentRunAs(gateway, { realm: gateway.id, agent }, Buffer.from(xml), { undated });

  const xml = fileOf({}, { amount: "20000.00 EUR", creditor: { ...ACME, name: "ACME" } });
  const run = await runOf(xml);
  expect(run).toMatchObject({ problems: [], warnings: [{ code: "name_differs" }], totals: ["20010.00 EUR"] });
  const propose = async () => orThrow(await proposeBatchAs(gateway, bot, run.lines, { jti: run.key }));
  const batch = await propose();
  expect(batch.lines.map(({ status }) => status)).toEqual(["held", "denied"]);
  orThrow(await voteOnBatchAs(rig.cast, "cleo", batch.id));
  expect((await rig.settled(batch.lines[0].id)).status).toBe("executed");
  expect((await propose()).id).toBe(batch.id);

  await rig.agent("narrow", rig.terms({ payees: ["globex"] }));
  for (const [refused, message] of [
    [await runOf(xml, false), /no longer execute on 2020-01-02/],
    [await runOf(xml, true, "narrow"), /no payee that can be paid/],
    [await runOf(fileOf({}, { creditor: STRANGER })), /no payee that can be paid .* "Stranger Example"/],
    [await runOf(fileOf({ debtor: STRANGER })), /debtor's account/],
    [await runOf(xml.replace("20010.00", "20011.00")), /"20011.00", but its amounts add up to 20010.00/],
    [await runOf(rig.statement([])), /not a pain.001/],
  ])
    expect([refused.lines, messagesOf(refused)[0]]).toEqual([[], expect.stringMatching(message)]);
});

test("a payment run over 15 MB is refused unread", async () => {
  const { gateway } = await openBankRig();
  const run = await readPaymentRun(gateway, Buffer.alloc(15 * 2 ** 20 + 1, "<"), { undated: false });
  expect(messagesOf(run)).toEqual(["A payment run is at most 15 MB. Split it"]);
});
