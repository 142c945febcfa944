import { expect, test } from "vitest";
import { expectVerified } from "../../testing/verified";
import { upgradeRealm } from "../realm/upgrade";
import {
  ACME,
  brief,
  credit,
  debit,
  openBankRig,
  recordsOf,
  statusReport,
  STRANGER,
} from "./testing/bank-rig";

const calendar = { timeZone: "UTC", weekend: [] };
const MIXED = ["denied", "record_other_money"];
const EXECUTED = ["executed", "within_authority"];
const refusing = { sandbox: { deduplicates: true, execute: async () => ({ status: "failed" }) } };

const act = async (rig, operation, { id }) =>
  brief(await rig.act(operation, { original: id, amount: "80.00 EUR", reference: "A" }));

async function receive(rig) {
  await rig.deliver(rig.statement([credit("80.00 EUR", { counterparty: STRANGER })]));
  return (await rig.lines({ outcome: "credit" })).at(-1);
}

test.each([1, 2])("the sandbox does not use up a real record of rules version %i", async (rules) => {
  const rig = await openBankRig({ rules });
  await rig.setCalendar(calendar);
  await rig.pointAtBank("payments.send");
  const payment = await rig.bot.pay("80.00 EUR");
  await rig.deliver(statusReport({ transactions: [[payment.id, "RJCT", "AC04"]] }));
  const income = await receive(rig);
  await upgradeRealm(rig.gateway);
  const both = async () => [await act(rig, "repair", payment), await act(rig, "refund", income)];
  expect(await both()).toEqual([MIXED, MIXED]);
  expect([await recordsOf(rig, "failed"), await recordsOf(rig, "received")]).toEqual([[], []]);

  await rig.pointAtBank("payments.repair", "payments.refund");
  expect(await both()).toEqual(Array(2).fill(rules === 1 ? ["held", "record_before_upgrade"] : EXECUTED));
  await expectVerified(rig.gateway);
});

test.each([
  [1, ["held", "record_before_upgrade"]],
  [2, MIXED],
])("a real bank does not pay out the sandbox's records of rules version %i", async (rules, refund) => {
  const rig = await openBankRig({ rules, connectors: refusing });
  const [payment, income] = [await rig.bot.pay("80.00 EUR"), await receive(rig)];
  await rig.setCalendar(calendar);
  await rig.pointAtBank("payments.send", "payments.repair", "payments.refund");
  await upgradeRealm(rig.gateway);
  expect([await act(rig, "repair", payment), await act(rig, "refund", income)]).toEqual([MIXED, refund]);
  expect(rig.filesIn("outbox")).toEqual([]);
  await expectVerified(rig.gateway);
});

test("a refund that waits does not go out when its connector is given another type", async () => {
  const rig = await openBankRig();
  await rig.upload("cleo", rig.statement([credit("80.00 EUR", { counterparty: STRANGER })]));
  const [{ id: original }] = await recordsOf(rig, "received");
  const { id } = await rig.act("refund", { original, amount: "80.00 EUR", reference: "A" });
  await rig.setCalendar(calendar, "sandbox");
  await rig.cast.vote("dev", id);
  expect(await rig.settled(id)).toMatchObject({ status: "denied", codes: ["record_other_money"] });
});

test("a payment in the sandbox is no authority for a real debit, and no real statement misses it", async () => {
  const rig = await openBankRig();
  const [cited] = await Promise.all(
    ["A", "B", "C"].map((reference) => rig.bot.pay("80.00 EUR", { reference })),
  );
  await rig.setCalendar(calendar);
  await rig.deliver(
    rig.statement([
      debit("80.00 EUR", { endToEndId: cited.id }),
      debit("80.00 EUR", { counterparty: ACME, reference: "B" }),
    ]),
  );
  expect(await rig.outcomes()).toEqual(["no_authority", "no_authority"]);
  await expectVerified(rig.gateway);
});
