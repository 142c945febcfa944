import { expect, test } from "vitest";
import { orThrow } from "../../kernel/refusal";
import { expectVerified } from "../../testing/verified";
import { listRecords } from "./list-records";
import { ACME, brief, credit, debit, openBankRig, recordsOf, STRANGER } from "./testing/bank-rig";

test("a recall less the bank's fee leaves only the fee to be refunded", async () => {
  const rig = await openBankRig();
  const order = (number) => ({ counterparty: STRANGER, reference: `Order ${number}` });
  await rig.deliver(rig.statement([credit("100.00 EUR", order(1)), credit("200.00 EUR", order(2))]));
  await rig.deliver(rig.statement([debit("95.00 EUR", order(1), { code: "PMNT/RCDT/RRTN" })]));
  const { gateway } = rig;
  const { items } = await listRecords(
    gateway,
    { realm: gateway.id, agent: "bot" },
    { state: "received", limit: 20 },
  );
  expect(items.map(({ remaining }) => remaining)).toEqual(["200.00 EUR", "5.00 EUR"]);
  const refund = await rig.act("refund", { original: items[1].id, amount: "5.01 EUR", reference: "A" });
  expect(brief(refund)).toEqual(["denied", "record_exceeded"]);
  await expectVerified(gateway);
});

const ORDER = { counterparty: STRANGER, reference: "Order 1" };
const RECALL = { code: "PMNT/RCDT/RRTN", bankReference: "R1" };
const PLAIN = { code: "PMNT/ICDT/ESCT", bankReference: "R1" };

async function openWithCredits() {
  const rig = await openBankRig();
  const other = { counterparty: ACME, reference: "Order 2" };
  await rig.deliver(rig.statement([credit("100.00 EUR", ORDER), credit("300.00 EUR", other)]));
  const refundable = async () => (await recordsOf(rig, "received")).map(({ amount }) => amount);
  return { ...rig, refundable };
}

test.each([
  ["an ordinary debit", () => debit("100.00 EUR", ORDER, PLAIN)],
  ["a bare total", () => debit("100.00 EUR", undefined, PLAIN)],
  ["a payment of ours", (paid) => debit("100.00 EUR", { endToEndId: paid }, PLAIN)],
  ["the recall of another credit", () => debit("100.00 EUR", { reference: "Order 2" }, RECALL)],
])("an upload that gives a recall as %s does not hide it", async (_as, doctored) => {
  const rig = await openWithCredits();
  const { id } = await rig.bot.pay("100.00 EUR");
  orThrow(await rig.upload("cleo", rig.statement([doctored(id)])));
  for (let sent = 0; sent < 2; sent++) await rig.deliver(rig.statement([debit("100.00 EUR", ORDER, RECALL)]));
  expect(await rig.refundable()).toEqual(["300.00 EUR"]);
  expect((await rig.outcomes()).filter((outcome) => !["credit", "missing"].includes(outcome))).toHaveLength(
    2,
  );
  await expectVerified(rig.gateway);
});

test.each([
  [
    "a true upload came first",
    (rig) => rig.upload("cleo", rig.statement([debit("100.00 EUR", ORDER, RECALL)])),
  ],
  [
    "the bank first gave it unmarked",
    (rig) => rig.deliver(rig.statement([debit("100.00 EUR", ORDER, PLAIN)])),
  ],
])("a recall counts, and counts once, if %s", async (_case, first) => {
  const rig = await openWithCredits();
  orThrow(await first(rig));
  for (let sent = 0; sent < 2; sent++) await rig.deliver(rig.statement([debit("100.00 EUR", ORDER, RECALL)]));
  expect(await rig.refundable()).toEqual(["300.00 EUR"]);
  expect(await rig.outcomes()).toEqual(["credit", "credit", "reversed"]);
  await expectVerified(rig.gateway);
});
