import { expect, test } from "vitest";
import { openRig } from "../testing/rig";

test("the queue hears of a held intent and not of an unattended one, even if it asks late", async () => {
  const { gateway, agent } = await openRig();
  const bot = await agent();
  const { from } = await gateway.nextNews("queue", undefined, 0);

  const anyIntent = gateway.nextNews("intents", undefined, 600_000);
  await bot.pay("10.00 EUR");
  expect(await anyIntent).toMatchObject({ isNew: true });
  expect(await gateway.nextNews("queue", from, 0)).toEqual({ isNew: false, from });

  await bot.pay("500.00 EUR");
  const heard = await gateway.nextNews("queue", from, 600_000);
  expect(heard).toEqual({ isNew: true, from: gateway.peek().size });

  const next = gateway.nextNews("queue", heard.from, 600_000);
  await gateway.close();
  expect(await next).toMatchObject({ isNew: false });
});
