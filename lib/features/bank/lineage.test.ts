import { expect, test } from "vitest";
import { orThrow } from "../../kernel/refusal";
import { describeDatabases } from "../../testing/databases";
import { expectVerified } from "../../testing/verified";
import { upgradeRealm } from "../realm/upgrade";
import { brief, credit, debit, openBankRig, recordsOf, statusReport, STRANGER } from "./testing/bank-rig";

const calendar = { timeZone: "UTC", weekend: [] };
const ORDER = { counterparty: STRANGER, reference: "Order 1" };
const EXECUTED = ["executed", "within_authority"];
const EXCEEDED = ["denied", "record_exceeded"];

/** A credit of 100.00 EUR, of which 60.00 EUR has been refunded. */
async function withRefund(options) {
  const rig = await openBankRig({ calendar, ...options });
  await rig.deliver(rig.statement([credit("100.00 EUR", ORDER)]));
  const [{ id: original }] = await recordsOf(rig, "received");
  return {
    ...rig,
    refund: await rig.act("refund", { original, amount: "60.00 EUR", reference: "A" }),
    reject: ({ id }) => rig.deliver(statusReport({ transactions: [[id, "RJCT", "AC04"]] })),
    recall: (euros) =>
      rig.deliver(rig.statement([debit(`${euros}.00 EUR`, ORDER, { code: "PMNT/RCDT/RRTN" })])),
    repair: ({ id }, euros) => rig.act("repair", { original: id, amount: `${euros}.00 EUR`, reference: "A" }),
  };
}

describeDatabases("a refund that failed", (dialect) => {
  test("is not repaired once its credit is recalled, however many repairs lie between", async () => {
    const rig = await withRefund({ dialect });
    await rig.reject(rig.refund);
    const first = await rig.repair(rig.refund, 40);
    await rig.deliver(rig.statement([credit("40.00 EUR", { endToEndId: first.id, returnReason: "AC06" })]));
    const second = await rig.repair(first, 40);
    await rig.reject(second);
    await rig.recall(100);
    for (const failed of [rig.refund, second])
      expect(brief(await rig.repair(failed, 1))).toEqual(["denied", "record_reversed"]);
    expect(await recordsOf(rig, "failed")).toEqual([]);
    await expectVerified(rig.gateway);
  });
});

test("after a partial recall, repairs pay no more than is left of the credit", async () => {
  const rig = await withRefund();
  await rig.reject(rig.refund);
  await rig.recall(30);
  expect(await recordsOf(rig, "failed")).toMatchObject([{ remaining: "60.00 EUR" }]);
  await rig.recall(20);
  expect(brief(await rig.repair(rig.refund, 51))).toEqual(EXCEEDED);
  const first = await rig.repair(rig.refund, 50);
  expect(brief(first)).toEqual(EXECUTED);
  expect(brief(await rig.repair(rig.refund, 1))).toEqual(EXCEEDED);
  await rig.reject(first);
  expect(await recordsOf(rig, "failed")).toMatchObject([{ id: first.id, remaining: "50.00 EUR" }]);
  await rig.recall(5);
  expect(brief(await rig.repair(first, 46))).toEqual(EXCEEDED);
  expect(brief(await rig.repair(first, 45))).toEqual(EXECUTED);
  await expectVerified(rig.gateway);
});

test.each([
  [100, "record_reversed"],
  [50, "record_exceeded"],
])("a recall of %i EUR while a repair waits ends it", async (euros, code) => {
  const rig = await withRefund();
  await rig.upload("cleo", statusReport({ transactions: [[rig.refund.id, "RJCT", "AC04"]] }));
  const { id, status } = await rig.repair(rig.refund, 60);
  expect(status).toBe("held");
  await rig.recall(euros);
  await rig.cast.vote("dev", id);
  expect(await rig.settled(id)).toMatchObject({ status: "denied", codes: [code] });
  await expectVerified(rig.gateway);
});

test("a repair that failed is not repaired once the bank has paid the original after all", async () => {
  const rig = await withRefund();
  const payment = await rig.bot.pay("80.00 EUR");
  await rig.reject(payment);
  const repair = await rig.repair(payment, 80);
  await rig.reject(repair);
  await rig.deliver(rig.statement([debit("80.00 EUR", { endToEndId: payment.id })]));
  expect(brief(await rig.repair(repair, 1))).toEqual(EXCEEDED);
});

test("a refund that was repaired and then paid after all holds further refunds of its credit", async () => {
  const rig = await withRefund();
  await rig.reject(rig.refund);
  await rig.repair(rig.refund, 60);
  await rig.deliver(rig.statement([debit("60.00 EUR", { endToEndId: rig.refund.id })]));
  const { original } = rig.refund.action.params;
  expect(brief(await rig.act("refund", { original, amount: "40.00 EUR", reference: "B" }))).toEqual([
    "held",
    "paid_after_failure",
  ]);
  await expectVerified(rig.gateway);
});

test("a refund from rules version 1 names no credit, so neither it nor its repair is repaired unattended", async () => {
  const rig = await withRefund({ rules: 1 });
  await rig.reject(rig.refund);
  await upgradeRealm(rig.gateway);
  const first = await rig.repair(rig.refund, 60);
  expect(brief(first)).toEqual(["held", "record_before_upgrade"]);
  orThrow(await rig.cast.vote("cleo", first.id));
  await rig.settled(first.id);
  await rig.reject(first);
  expect(brief(await rig.repair(first, 60))).toEqual(["held", "record_before_upgrade"]);
  await rig.recall(100);
  expect(brief(await rig.repair(first, 60))).toEqual(["denied", "record_reversed"]);
  await expectVerified(rig.gateway);
});
