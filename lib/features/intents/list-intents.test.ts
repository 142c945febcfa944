import { expect, test } from "vitest";
import { describeDatabases } from "../../testing/databases";
import { openRig } from "../../testing/rig";
import { listIntents } from "./list-intents";

describeDatabases("an agent's list of intents", (dialect) => {
  test("holds only its own, whichever status it asks for", async () => {
    const { gateway, agent } = await openRig({ dialect });
    const [bot, other] = [await agent(), await agent("other")];
    const own = { executed: await bot.pay("10.00 EUR"), held: await bot.pay("500.00 EUR") };
    await Promise.all([other.pay("10.00 EUR"), other.pay("500.00 EUR")]);
    for (const [status, { id }] of Object.entries(own)) {
      const { items } = await listIntents(
        gateway,
        { realm: gateway.id, agent: "bot" },
        { status, limit: 50 },
      );
      expect(items).toMatchObject([{ id, status }]);
    }
  });
});
