import { expect, test } from "vitest";
import { expectVerified } from "../../testing/verified";
import { listRecords } from "./list-records";
import { brief, credit, debit, openBankRig, STRANGER } from "./testing/bank-rig";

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
