import { expect, test, vi } from "vitest";
import { limit, openRig } from "../testing/rig";

test("a connector that drops the line is never sent the order again, and keeps the limit until it is looked up", async () => {
  const execute = vi.fn().mockRejectedValue(new Error("connection reset"));
  const lookUp = vi.fn().mockResolvedValue({ status: "unknown" });
  const rig = await openRig({ connectors: { sandbox: { deduplicates: false, execute, lookUp } } });
  const bot = await rig.agent("bot", rig.terms({ unattended: limit(100, { count: 1 }) }));
  const { id, status } = await bot.pay("100.00 EUR");
  expect(status).toBe("unknown");
  rig.clock.now += 5000;
  await vi.waitFor(() => expect(lookUp).toHaveBeenCalled(), { timeout: 20_000 });
  expect((await bot.pay("1.00 EUR")).status).toBe("held");

  lookUp.mockResolvedValue({ status: "executed" });
  rig.clock.now += 60_000;
  await vi.waitFor(async () => expect((await rig.settled(id)).status).toBe("executed"), { timeout: 20_000 });
  expect(execute).toHaveBeenCalledTimes(1);
});

test("an action that was edited in the database while it was held is not sent", async () => {
  const rig = await openRig();
  const { id } = await (await rig.agent()).pay("500.00 EUR");
  await rig.gateway.store.write(({ db }) =>
    db.$executeRawUnsafe(`UPDATE "Entry" SET "attachments" = REPLACE("attachments", '500.00', '999.00')`),
  );
  await rig.cast.vote("cleo", id);
  expect((await rig.settled(id)).status).toBe("unknown");
  expect(await rig.balance()).toBe(100_000_000n);
});
