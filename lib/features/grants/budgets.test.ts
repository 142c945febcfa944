import { expect, test } from "vitest";
import { proposeBatchAs, voteOnBatchAs } from "../../demo/batches";
import { payment } from "../../demo/scripted-agent";
import { addAccount, sampleAccount } from "../../demo/set-up";
import { defineOperation } from "../../formats/standard-operations";
import { orThrow } from "../../kernel/refusal";
import { serveLocally } from "../../sdk/testing/served";
import { describeDatabases } from "../../testing/databases";
import { DAY_MS, limit, openRig } from "../../testing/rig";
import { expectVerified } from "../../testing/verified";
import { openPlanRig, PAY_INPUT } from "../plans/testing/plan-rig";
import { runRechecks } from "../queue/recheck";
import { authorityOf } from "./authority";
import { readBudgets } from "./budgets";
import { readExposure } from "./exposure";

const DAY = 86_400;
const brief = ({ status, reasons }) => [status, ...reasons.map(({ code }) => code)].join(" ");
const setBudget = async ({ cast }, terms) =>
  orThrow(await cast.change({ kind: "budget.set", id: "company", limits: [], unattended: [], ...terms }));
const setRates = async ({ cast }, rates) =>
  orThrow(await cast.change({ kind: "rates.set", base: "EUR", rates }));

async function dollarAgent(rig) {
  await addAccount(rig.cast, "dollars", { name: "Dollars", account: sampleAccount(9) }, "100000.00 USD");
  const limits = [{ currency: "USD", windows: [{ seconds: DAY, total: "2000.00 USD" }] }];
  const agent = await rig.agent("dollar", rig.terms({ limits, unattended: limits }, { label: "Dollars" }));
  return (amount) => agent.pay(amount, { from: "dollars" });
}

describeDatabases("a budget", (dialect) => {
  test("holds exactly while two agents race on two replicas, and against a batch", async () => {
    const rig = await openRig({ dialect });
    const [first, second] = [await rig.agent("first"), await rig.agent("second")];
    await setBudget(rig, {
      unattended: [{ seconds: DAY, count: 7 }],
      limits: [{ seconds: 7 * DAY, total: "200.00 EUR", per: "payee" }],
    });
    const replica = await rig.open();
    const agents = [first, second.via(replica), first.via(replica), second];
    const race = async (payee, amount) => {
      const answers = await Promise.all([...agents, ...agents].map((agent) => agent.pay(amount, { payee })));
      const rows = await Promise.all(answers.map(({ id }) => rig.settled(id)));
      return rows.map(({ status }) => status).sort();
    };
    expect(await race("acme", "50.00 EUR")).toEqual([
      ...Array(4).fill("denied"),
      ...Array(4).fill("executed"),
    ]);
    expect(await race("globex", "10.00 EUR")).toEqual([
      ...Array(3).fill("executed"),
      ...Array(5).fill("held"),
    ]);

    const lines = ["100.00", "70.01", "70.00"].map((amount, place) =>
      payment("main", "globex", `${amount} EUR`, `RUN-${place}0`),
    );
    const batch = orThrow(await proposeBatchAs(rig.gateway, first, lines));
    orThrow(await voteOnBatchAs(rig.cast, "cleo", batch.id));
    const settled = await Promise.all(batch.lines.map(({ id }) => rig.settled(id)));
    expect(settled.map(({ status }) => status)).toEqual(["executed", "denied", "executed"]);
    await expectVerified(rig.gateway);
  });
});

test("a plan's approval answers an unattended budget, and not a hard one", async () => {
  const rig = await openPlanRig();
  await setBudget(rig, {
    unattended: [{ total: "1.00 EUR" }],
    limits: [{ total: "9.00 EUR", per: "payee" }],
  });
  const run = async (amount) => {
    const plan = orThrow(await rig.bot.plan(PAY_INPUT, { inputs: { from: "main", payee: "acme", amount } }));
    orThrow(await rig.cast.voteOnPlan("cleo", plan.id));
    return (await rig.ended(plan)).steps.at(-1).intent.status;
  };
  expect([await run("5.00 EUR"), await run("4.01 EUR")]).toEqual(["executed", "denied"]);
});

test("currencies share a budget, and one with no rate waits for it", async () => {
  const rig = await openRig();
  const [bot, payDollars] = [await rig.agent(), await dollarAgent(rig)];
  await setBudget(rig, { unattended: [{ seconds: DAY, total: "150.00 EUR" }] });
  expect(brief(await payDollars("1.00 USD"))).toBe("held no_rate");
  await setBudget(rig, {
    unattended: [{ seconds: DAY, total: "150.00 EUR" }],
    limits: [{ total: "900.00 EUR" }],
  });
  const waiting = await payDollars("10.00 USD");
  orThrow(await rig.cast.vote("cleo", waiting.id));
  await rig.advance(1000);
  expect((await rig.settled(waiting.id)).codes).toContain("budget_needs_rate");
  const read = () => readBudgets(rig.gateway, rig.cast.caller("finn"));
  expect((await read()).budgets[0].unrated).toEqual(["USD"]);

  await setRates(rig, { USD: "0.92" });
  expect((await rig.settled(waiting.id)).status).toBe("executed");
  await rig.settled((await payDollars("100.01 USD")).id);
  const [{ operations, budgets }] = (await authorityOf(rig.gateway, { agent: "bot" })).grants;
  expect(operations[0].remaining[0]).toMatchObject({
    unattended: { each: "57.99 EUR" },
    limits: { total: "798.79 EUR" },
  });
  expect(budgets).toMatchObject([{ id: "company", unattended: [{ remaining: { total: "57.99 EUR" } }] }]);
  expect((await bot.pay("58.00 EUR")).reasons[0].message).toContain(
    "150.00 EUR in any day, in the budget company",
  );
  expect(brief(await bot.pay("57.99 EUR"))).toBe("executed within_authority");
  await expectVerified(rig.gateway);

  expect((await read()).staleDays).toBeUndefined();
  await rig.advance(30 * DAY_MS);
  expect((await read()).staleDays).toBe(30);
});

test("refunds count by the customer that the record names, even one learnt late", async () => {
  let isDown = false;
  const customers = { ch_1: "cus_a", ch_2: "CUS A", ch_3: "cus_a", ch_4: "cus_b" };
  const url = await serveLocally(({ url: path }, response) =>
    response
      .writeHead(isDown ? 503 : 200)
      .end(JSON.stringify({ customer: customers[path.split("/").pop()] })),
  );
  const rig = await openRig();
  const operation = defineOperation({
    ...{ name: "charges.refund", title: "Refund", description: "", class: "emit", connector: "provider" },
    params: {
      charge: { type: "text", label: "Charge", maxLength: 40 },
      amount: { type: "money", label: "Amount" },
    },
    exposure: { amount: "amount" },
    http: { method: "POST", path: "/refunds", executed: [200] },
    record: {
      key: "charge",
      path: "/charges/${params.charge}",
      facts: { customer: { type: "text", path: "customer" } },
    },
  });
  orThrow(await rig.cast.change({ kind: "connector.set", connector: { type: "http", id: "provider", url } }));
  orThrow(await rig.cast.change({ kind: "operation.define", operation }));
  const perCustomer = { seconds: 30 * DAY, count: 2, per: "record.customer" };
  const terms = (more) => rig.terms({ operation: operation.name, ...more });
  const unbounded = {
    kind: "grant.issue",
    agent: "bot",
    terms: terms({ unattended: limit(100, perCustomer) }),
  };
  const bot = await rig.agent("bot", terms({ limits: limit(100, perCustomer) }));
  expect((await rig.cast.change(unbounded)).message).toContain("sets no bound on all of them together");

  const refund = (charge) =>
    bot.propose({ operation: operation.name, params: { charge, amount: "5.00 EUR" } });
  for (const charge of ["ch_1", "ch_2", "ch_4"]) expect((await refund(charge)).status).toBe("executed");
  expect((await refund("ch_3")).reasons[0].message).toContain("2 actions per customer in any 30 days");
  isDown = true;
  const late = await refund("ch_3");
  isDown = false;
  await runRechecks(rig.gateway);
  expect([late.status, (await rig.settled(late.id)).status]).toEqual(["held", "denied"]);
  await expectVerified(rig.gateway);
});

test("an observed agent meets budgets with counters of its own", async () => {
  const rig = await openRig();
  const [real, watched] = [await rig.agent("real"), await rig.agent("watched")];
  orThrow(await rig.cast.change({ kind: "agent.observe", id: "watched" }));
  await setBudget(rig, { unattended: [{ count: 1 }], limits: [{ count: 2, per: "payee" }] });
  const observed = [];
  for (const amount of [1, 2, 3]) observed.push((await watched.pay(`${amount}.00 EUR`)).wouldBe);
  expect(observed).toEqual(["executed", "held", "denied"]);
  expect((await real.pay("4.00 EUR")).status).toBe("executed");
});

test("the bound counts a shared budget once, and says what makes it up and what would lower it", async () => {
  const rig = await openRig();
  const keyed = (per) => limit(100, { seconds: DAY, total: 1000 }, { seconds: DAY, total: 150, per });
  await rig.agent("free", rig.terms({ unattended: keyed("payee") }, { label: "Any payee" }));
  await rig.agent("listed", rig.terms({ unattended: keyed("payee"), payees: ["acme", "globex"] }));
  await dollarAgent(rig);
  const exposure = async () => {
    const { outlook, advice } = await readExposure(
      rig.gateway,
      rig.cast.caller("finn"),
      { of: "realm" },
      "day",
    );
    return { ...outlook.day, advice: advice.map(({ text }) => text) };
  };
  const plain = await exposure();
  expect(plain.amounts).toEqual(["1300.00 EUR", "2000.00 USD"]);
  expect(plain.advice).toEqual([
    "The grant “Any payee” contributes most: 1,000.00 EUR of the 1,300.00 EUR that grants allow in any day.",
    "Halving its unattended limit of 1,000.00 EUR in any day for payments.send would bring the bound to 800.00 EUR.",
    expect.stringContaining("“Dollars” contributes most"),
    expect.stringContaining("Halving"),
    "Limits per payee do not lower the bound, since an agent can choose another each time.",
  ]);

  await setRates(rig, { USD: "0.8" });
  await setBudget(rig, { id: "one", agents: ["free"], limits: [{ seconds: DAY, count: 2 }] });
  expect(await exposure()).toMatchObject({ amounts: ["500.00 EUR", "2000.00 USD"], inAll: "2100.00 EUR" });
  await setBudget(rig, { unattended: [{ seconds: DAY, total: "400.00 EUR" }] });
  const capped = await exposure();
  expect(capped).toMatchObject({ amounts: ["400.00 EUR", "500.00 USD"], inAll: "400.00 EUR" });
  expect(capped.advice).toContain(
    "Halving the unattended 400.00 EUR in any day of the budget company would bring the bound to 200.00 EUR.",
  );
});
