import { expect, test, vi } from "vitest";
import { describeDatabases } from "../../testing/databases";
import { expectVerified } from "../../testing/verified";
import { brief, debit, openBankRig, statusReport } from "./testing/bank-rig";

/** A payment that the connector has put off for an hour. */
async function putOff(dialect) {
  const execute = vi.fn(async () => ({ status: "executed" }));
  execute.mockResolvedValueOnce({ status: "retry", code: "http_429", afterMs: 3_600_000 });
  const rig = await openBankRig({ dialect, connectors: { sandbox: { deduplicates: false, execute } } });
  const proposed = rig.bot.pay("80.00 EUR", { reference: "INV-7" });
  const waiting = () => rig.gateway.read(({ intents }) => [...intents].find(([, open]) => open.deferred));
  const [id] = await vi.waitUntil(waiting, { timeout: 30_000 });
  await proposed;
  return { ...rig, id, execute };
}

const report = (id, ...statuses) => statusReport({ transactions: statuses.map((status) => [id, status]) });

describeDatabases("a payment that was put off", (dialect) => {
  test.each([
    ["an acceptance", ({ id }) => report(id, "ACCP"), "disputed"],
    ["an acceptance and a payment", ({ id }) => report(id, "ACCP", "ACSC"), "disputed"],
    ["a debit", (rig) => rig.statement([debit("80.00 EUR", { endToEndId: rig.id })]), "no_authority"],
  ])("%s between attempts ends the payment, and holds another", async (_what, fileOf, outcome) => {
    const rig = await putOff(dialect);
    await rig.deliver(fileOf(rig));
    await rig.advance(1000);
    expect(await rig.settled(rig.id)).toMatchObject({ status: "cancelled" });
    expect(await rig.lines()).toMatchObject([{ outcome, amount: "80.00 EUR" }]);
    expect(brief(await rig.bot.pay("80.00 EUR", { reference: "INV-7" }))).toContain("paid_after_failure");
    expect(rig.execute).toHaveBeenCalledOnce();
    await expectVerified(rig.gateway);
  });
});

test("a rejection between attempts leaves the payment waiting", async () => {
  const rig = await putOff();
  await rig.deliver(report(rig.id, "RJCT"));
  expect(await rig.lines()).toEqual([]);
  const { status, ending } = rig.gateway.peek().intents.get(rig.id);
  expect([status, ending]).toEqual(["authorized", undefined]);
});
