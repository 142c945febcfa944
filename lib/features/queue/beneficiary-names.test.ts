import { expect, test } from "vitest";
import { listRecords } from "../bank/list-records";
import { credit, openBankRig, STRANGER } from "../bank/testing/bank-rig";
import { listQueue } from "./list-queue";

test("the queue names whom a refund pays, and finds it by that name", async () => {
  const rig = await openBankRig();
  const { gateway, cast } = rig;
  await rig.deliver(rig.statement([credit("5000.00 EUR", { counterparty: STRANGER, reference: "Order 1" })]));
  const { items } = await listRecords(
    gateway,
    { realm: gateway.id, agent: "bot" },
    { state: "received", limit: 1 },
  );
  const { id } = await rig.act("refund", { original: items[0].id, amount: "5000.00 EUR", reference: "A" });
  const rows = async (q) => (await listQueue(gateway, cast.caller("cleo"), { q })).rows;
  expect(await rows(STRANGER.name)).toMatchObject([{ id, payee: STRANGER.name }]);
  expect(await rows("Somebody else")).toEqual([]);
});
