import { expect, test } from "vitest";
import { describeDatabases } from "../../testing/databases";
import { limit, openRig } from "../../testing/rig";

describeDatabases("proposing", (dialect) => {
  test("executes, holds and denies, each with a reason, and moves money only for the first", async () => {
    const rig = await openRig({ dialect });
    const bot = await rig.agent();
    expect(await bot.pay("100.00 EUR")).toMatchObject({
      status: "executed",
      reasons: [{ code: "within_authority" }],
    });
    expect(await bot.pay("100.01 EUR")).toMatchObject({
      status: "held",
      reasons: [{ code: "unattended_limit" }],
    });
    expect(await bot.pay("10000.01 EUR")).toMatchObject({
      status: "denied",
      reasons: [{ code: "limit_exceeded" }],
    });
    expect(await bot.pay("1.00 USD")).toMatchObject({
      status: "denied",
      reasons: [{ code: "currency_not_granted" }],
    });
    expect(await rig.balance()).toBe(99_990_000n);
  });

  test("an approved intent executes, and counts against hard limits only", async () => {
    const rig = await openRig({ dialect });
    const bot = await rig.agent("bot", rig.terms({ limits: limit(5000, { total: 5100 }) }));
    const { id } = await bot.pay("5000.00 EUR");
    await rig.cast.vote("cleo", id);
    expect(await rig.settled(id)).toMatchObject({ status: "executed", codes: ["approved"] });
    expect((await bot.pay("100.00 EUR")).status).toBe("executed");
    expect((await bot.pay("0.01 EUR")).status).toBe("denied");
  });

  test("200 simultaneous proposals under a limit of ten execute exactly ten", async () => {
    const rig = await openRig({ dialect });
    const bot = await rig.agent("bot", rig.terms({ unattended: limit(100, { seconds: 3600, count: 10 }) }));
    const answers = await Promise.all(Array.from({ length: 200 }, () => bot.pay("100.00 EUR")));
    expect(answers.filter(({ status }) => status === "executed")).toHaveLength(10);
    expect(answers.filter(({ status }) => status === "held")).toHaveLength(190);
    expect(await rig.balance()).toBe(99_900_000n);
  });
});
