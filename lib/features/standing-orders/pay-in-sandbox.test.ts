import { expect, test } from "vitest";
import { payStandingOrders } from "../../adapters/connectors/sandbox-standing-orders";
import { addAccount, sampleAccount } from "../../demo/set-up";
import { addDays } from "../../kernel/calendar/day";
import { instalmentTime } from "../../kernel/standing-orders/schedule";
import { dayAt } from "../../kernel/versions/host-time-zones";
import { describeDatabases } from "../../testing/databases";
import { DAY_MS, limit, openRig } from "../../testing/rig";
import { expectVerified } from "../../testing/verified";

const OPENING = 100_000_000n;

async function rigWith(operation, dialect) {
  const rig = await openRig({ dialect });
  const limits = {
    limits: limit(5_000_000),
    unattended: limit(2_000_000, { seconds: 86_400, total: 2_000_000 }),
  };
  const bot = await rig.agent("bot", rig.terms({ operation, choices: { every: "any" }, ...limits }));
  let serial = 0;
  const act = async (params) =>
    rig.settled(
      (await bot.propose({ operation, params: { from: "main", reference: `R${++serial}`, ...params } })).id,
    );
  return { ...rig, act, today: dayAt("UTC", rig.clock.now) };
}

describeDatabases("a standing order", (dialect) => {
  test("counts in full at once, and each payment is made once as it falls due", async () => {
    const rig = await rigWith("standingOrders.create", dialect);
    const { store, id } = rig.gateway;
    const order = { payee: "acme", every: "week", startOn: rig.today };
    expect(await rig.act({ ...order, amount: "400000.00 EUR", payments: 4 })).toMatchObject({
      status: "executed",
      amountMinor: 160_000_000n,
    });
    expect(await rig.balance()).toBe(OPENING - 40_000_000n);
    expect((await rig.act({ ...order, amount: "100001.00 EUR", payments: 4 })).codes).toEqual([
      "unattended_limit",
    ]);

    const payAfter = (days) =>
      Promise.all([1, 2].map(() => payStandingOrders(store, id, rig.clock.now + days * DAY_MS)));
    await payAfter(6);
    expect(await rig.balance()).toBe(OPENING - 40_000_000n);
    await payAfter(100);
    expect(await rig.balance()).toBe(OPENING - 80_000_000n);
    expect(await store.db.sandboxStandingOrder.findFirst()).toMatchObject({ due: 4, missed: 2, next: null });

    const late = await rig.act({
      ...order,
      amount: "1.00 EUR",
      payments: 2,
      startOn: addDays(rig.today, -1),
    });
    expect(late).toMatchObject({ status: "failed", codes: ["start_day_passed"] });
    await expectVerified(rig.gateway);
  });
});

test("a monthly order keeps its day after a short month", () => {
  const days = [0, 1, 2, 13].map((earlier) =>
    dayAt("UTC", instalmentTime({ every: "month", startOn: "2027-01-31" }, earlier)),
  );
  expect(days).toEqual(["2027-01-31", "2027-02-28", "2027-03-31", "2028-02-29"]);
});

test("a transfer moves money between two of the realm's accounts, and nowhere else", async () => {
  const rig = await rigWith("transfers.internal");
  await addAccount(rig.cast, "reserve", { name: "Reserve", account: sampleAccount(9) }, "1.00 EUR");
  expect((await rig.act({ to: "reserve", amount: "250.00 EUR" })).status).toBe("executed");
  expect((await rig.act({ to: "main", amount: "1.00 EUR" })).codes).toEqual(["same_account"]);
  expect((await rig.act({ to: "acme", amount: "1.00 EUR" })).codes).toEqual(["account_unknown"]);
  expect([await rig.balance(), await rig.balance("reserve")]).toEqual([OPENING - 25_000n, 25_100n]);
});

test("a standing order pays at most 120 times", async () => {
  const rig = await openRig();
  const operation = "standingOrders.create";
  const bot = await rig.agent("bot", rig.terms({ operation, choices: { every: "any" } }));
  const order = { from: "main", payee: "acme", amount: "0.10 EUR", reference: "Rent", every: "week" };
  const startOn = dayAt("UTC", rig.clock.now);
  const create = (payments) => bot.propose({ operation, params: { ...order, startOn, payments } });
  expect(await create(121)).toMatchObject({
    code: "invalid_params",
    message: expect.stringContaining("120"),
  });
  expect((await rig.settled((await create(120)).id)).status).toBe("executed");
});
