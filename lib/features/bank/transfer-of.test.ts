import { expect, test } from "vitest";
import { proposeBatchAs, voteOnBatchAs } from "../../demo/batches";
import { payment } from "../../demo/scripted-agent";
import { sampleAccount, setPayees } from "../../demo/set-up";
import { blockPayees, orderErasure } from "../../demo/testing/erase";
import { read } from "../../formats/iso20022/testing/files";
import { writeTransfers } from "../../formats/iso20022/write-transfers";
import { orThrow } from "../../kernel/refusal";
import { expectVerified } from "../../testing/verified";
import { readBatchDossier } from "../batches/batch-dossier";
import { previewPaymentRun } from "../batches/run-in-console";
import { sweepErasures } from "../evidence/erasure/sweep";
import { ACME, brief, openBankRig } from "./testing/bank-rig";

const calendar = { timeZone: "UTC", weekend: [] };
const LONG = { id: "long", name: "Ä".repeat(72), account: sampleAccount(7) };
const QR = { id: "qr", name: "Alp Example AG", account: { scheme: "iban", iban: "CH4431999123000889012" } };
const US = {
  id: "us",
  name: "Prairie",
  account: { scheme: "us", routingNumber: "021000021", accountNumber: "123456" },
};

test("approvers see what the bank will get, and a line that cannot be sent spoils no other", async () => {
  const rig = await openBankRig({ calendar });
  await rig.setCalendar(calendar, "bank", { debtorAddress: { town: "Köln", country: "DE" } });
  await setPayees(rig.cast, [LONG, QR, US]);
  const actions = ["acme", "long", "qr", "us"].map((payee, at) =>
    payment("main", payee, "1.00 EUR", at ? `${payee}_€` : "plain"),
  );
  const batch = orThrow(await proposeBatchAs(rig.gateway, rig.bot, actions));
  const { lines } = orThrow(await readBatchDossier(rig.gateway, rig.cast.caller("cleo"), batch.id));
  expect(lines.map(({ status, reasons, filed }) => [status, reasons[0]?.code, filed])).toEqual([
    ["held", undefined, undefined],
    ["held", undefined, { name: "A".repeat(70), reference: "long-EUR" }],
    ["denied", "qr_reference_required", undefined],
    ["held", undefined, undefined],
  ]);
  orThrow(await voteOnBatchAs(rig.cast, "cleo", batch.id));
  for (const { id } of lines) await rig.settled(id);
  const files = rig.filesIn("outbox").sort((one, other) => other.length - one.length);
  expect(files[0]).toContain("<TwnNm>Koln<");
  expect(await Promise.all(files.map(async (xml) => (await read(xml)).records))).toMatchObject([
    [
      { reference: "plain", debtorCurrency: "EUR" },
      { name: "A".repeat(70), reference: "long-EUR" },
    ],
    [{ reference: "us_€" }],
  ]);
  await expectVerified(rig.gateway);
});

test("a payment that waits ends when its bank would get other words than were shown", async () => {
  const rig = await openBankRig({ calendar });
  const { id } = await rig.bot.pay("500.00 EUR");
  await rig.setCalendar(calendar, "bank", { profile: "iso" });
  expect(await rig.settled(id)).toMatchObject({ status: "cancelled", codes: ["file_profile_changed"] });
  expect(brief(await rig.bot.pay("1.00 EUR"))).toEqual(["executed", "within_authority"]);
  await expectVerified(rig.gateway);
});

test("the preview of a run flags a blocked payee, twin lines and what cannot be sent", async () => {
  const rig = await openBankRig({ calendar });
  await setPayees(rig.cast, [{ ...LONG, blocked: true }, QR]);
  const debtor = { name: "Test Bank", account: sampleAccount(1) };
  const payments = [ACME, ACME, LONG, QR].map((creditor, at) => ({
    id: `E${at}`,
    debtor,
    creditor,
    amount: "1.00 EUR",
    reference: "A",
    executeOn: rig.today(),
  }));
  const file = Buffer.from(
    writeTransfers({ version: "pain.001.001.09", messageId: "M", createdAtMs: 0, payments }),
  );
  const { warnings, earlier } = await previewPaymentRun(rig.gateway, rig.cast.caller("ada"), {
    file,
    undated: true,
  });
  expect([warnings.map(({ code }) => code), earlier]).toEqual([
    ["twin_lines", "payee_blocked", "qr_reference_required"],
    undefined,
  ]);
});

test("a payment to an erased payee is denied as blocked, though no file could be written for it", async () => {
  const rig = await openBankRig({ calendar: { timeZone: "UTC" } });
  await blockPayees(rig.cast, ["acme"]);
  orThrow(await orderErasure(rig.cast, { of: "payee", id: "acme" }));
  await sweepErasures(rig.gateway);
  expect(brief(await rig.bot.pay("10.00 EUR"))).toEqual(["denied", "payee_blocked"]);
});
