import { expect, test } from "vitest";
import { limit, openRig } from "../testing/rig";

test.each([1000, 3_600_000])(
  "when the clock steps back %i ms, no window refills and no grant revives",
  async (ms) => {
    const rig = await openRig();
    const bot = await rig.agent("bot", rig.terms({ unattended: limit(100, { seconds: 60, count: 2 }) }));
    const brief = await rig.agent("brief", rig.terms({}, { expires: rig.clock.now + 500 }));
    await rig.advance(500);
    await bot.pay("1.00 EUR");
    rig.clock.step = -ms;
    expect((await bot.pay("1.00 EUR")).status).toBe("executed");
    expect((await bot.pay("1.00 EUR")).status).toBe("held");

    const restarted = await rig.open();
    expect((await brief.via(restarted).pay("1.00 EUR")).reasons[0].code).toBe("grant_expired");
    expect((await bot.via(restarted).pay("1.00 EUR")).status).toBe("held");
  },
);

test("a wild jump forward pauses decisions and expires nothing", async () => {
  const rig = await openRig();
  const bot = await rig.agent();
  const held = await bot.pay("500.00 EUR");
  rig.clock.step = 400 * 86_400_000;
  await rig.advance(0);
  expect(await bot.pay("1.00 EUR")).toMatchObject({ refused: "unavailable", code: "clock_jumped" });
  rig.clock.step = 0;
  await rig.cast.vote("cleo", held.id);
  expect((await rig.settled(held.id)).status).toBe("executed");
});
