import { expect, test } from "vitest";
import { orThrow } from "../../kernel/refusal";
import { describeDatabases } from "../../testing/databases";
import { DAY_MS, limit, openRig, PERMIT_ALL } from "../../testing/rig";
import { backTest } from "./back-test";
import { joinBackTests } from "./back-test-summary";
import { holdStatistics } from "./hold-statistics";

const DAY = 86_400;
const holdAbove = (euros) =>
  `${PERMIT_ALL}@id("large") @hold("approvers:1") forbid (principal, action, resource) when { context.amount > ${euros * 100} };`;
const budget = (terms) => ({ kind: "budget.set", id: "company", limits: [], unattended: [], ...terms });
const moved = ({ shifts }) =>
  Object.entries(shifts).flatMap(([shift, { count, totals, rejected }]) =>
    count > 0 ? [`${count} ${shift} ${totals}, ${rejected.count} rejected ${rejected.totals}`.trim()] : [],
  );

/** The rig's grant allows 100 EUR each and 1,000 EUR a day unattended, and 10,000 EUR with approval. */
async function openTuning(dialect?) {
  const rig = await openRig({ dialect });
  const bot = await rig.agent();
  async function pay(euros, decision?, payee = "acme") {
    const { id } = await bot.pay(`${euros}.00 EUR`, { payee });
    if (decision) orThrow(await rig.cast.vote("cleo", id, decision, "Because"));
    if (decision === "approve") await rig.settled(id);
  }
  const [grant] = rig.gateway.peek().grants.keys();
  const renewal = (permission) => ({ kind: "grant.renew", grant, terms: rig.terms(permission) });
  const run = (request, gateway = rig.gateway) => backTest(gateway, rig.cast.caller("finn"), request);
  return { ...rig, pay, grant, renewal, run };
}

describeDatabases("tuning", (dialect) => {
  test("each rule and limit counts its holds and what people made of them, for 30 days", async () => {
    const { pay, publish, gateway, cast, clock, grant } = await openTuning(dialect);
    await publish(holdAbove(200));
    orThrow(await cast.change(budget({ limits: [{ seconds: DAY, total: "900.00 EUR", per: "payee" }] })));
    await pay(10);
    await pay(150, "approve");
    await pay(300, "approve");
    await pay(301, "reject");
    await pay(302);
    await pay(800);
    const read = (person = "finn") => holdStatistics(gateway, cast.caller(person));
    expect((await read()).counts).toMatchObject([
      { grant, limit: { kind: "each", cap: "100.00 EUR" }, held: 4, approved: 2, rejected: 1, denied: 0 },
      { rule: "large", held: 3, approved: 1, rejected: 1 },
      { budget: "company", limit: { per: "payee" }, held: 0, denied: 1 },
    ]);
    expect(await read("cleo")).toMatchObject({ code: "wrong_role" });
    clock.now += 31 * DAY_MS;
    await gateway.read(() => undefined);
    expect((await read()).counts).toEqual([]);
  });

  test("history under a budget is the same in stretches, and on a replica that joins halfway", async () => {
    const { pay, run, open, clock } = await openTuning(dialect);
    for (const payee of ["acme", "acme", "globex", "acme"]) await pay(60, undefined, payee);
    clock.now += DAY_MS;
    await pay(60);
    const changes = [budget({ unattended: [{ seconds: DAY, total: "120.00 EUR", per: "payee" }] })];
    const whole = await run({ changes });
    expect(moved(whole)).toEqual(["1 held 60.00 EUR, 0 rejected"]);
    expect(whole.stricter.rows).toMatchObject([{ after: { burdens: ["the budget company"] } }]);

    const first = await run({ changes, intents: 2 });
    for (const gateway of [undefined, await open(), undefined])
      expect(whole).toMatchObject(joinBackTests(first, await run({ changes, cursor: first.next }, gateway)));
    expect(await run({ changes, depth: 2 })).toMatchObject({
      span: { intents: 2, hasEarlier: true },
      stricter: { count: 0 },
    });
  });
});

test("history under a grant's limits says what is freed, and what of it people rejected", async () => {
  const { pay, run, renewal, gateway, grant } = await openTuning();
  await pay(150, "approve");
  await pay(400, "reject");
  await pay(500, "approve");
  await pay(20_000);
  await pay(90);
  const under = async (permission) => moved(await run({ changes: [renewal(permission)] }));
  expect(await under({})).toEqual([]);
  // The third no longer fits the day, now that the first two go unattended.
  expect(await under({ unattended: limit(600, { seconds: DAY, total: 1000 }) })).toEqual([
    "2 freed 550.00 EUR, 1 rejected 400.00 EUR",
  ]);
  expect(await under({ limits: limit(50_000) })).toEqual(["1 admitted 20000.00 EUR, 0 rejected"]);
  // What was rejected took nothing of the hard limit.
  expect(await under({ limits: limit(10_000, { seconds: DAY, total: 700 }) })).toEqual([
    "1 denied 90.00 EUR, 0 rejected",
  ]);
  expect(gateway.peek().grants.get(grant).terms.permissions[0].limits).toEqual(limit(10_000));
  expect(await run({ changes: [{ kind: "grant.renew" }] })).toMatchObject({ code: "invalid_change" });
});

test("a back-test of rules frees only what the limits then let through", async () => {
  const { pay, run, publish, cast } = await openTuning();
  await publish(holdAbove(50));
  orThrow(await cast.change(budget({ unattended: [{ seconds: DAY, total: "150.00 EUR" }] })));
  for (const euros of [500, 70, 70, 70]) await pay(euros, "approve");
  await pay(20);
  const report = await run({ text: PERMIT_ALL });
  expect(moved(report)).toEqual(["2 freed 140.00 EUR, 0 rejected", "1 held 20.00 EUR, 0 rejected"]);
  expect([report.looser.count, report.stricter.count]).toEqual([2, 1]);
});
