import { describe, expect, it } from "vitest";
import { startDispatcher } from "../../engine/dispatcher";
import { defineOperation } from "../../formats/standard-operations";
import { orThrow } from "../../kernel/refusal";
import { describeDatabases } from "../../testing/databases";
import { expectVerified } from "../../testing/verified";
import { handleEffect } from "./handle-effect";
import { listPlans } from "./list-plans";
import { planDetail } from "./plan-detail";
import { cancelPlan } from "./read-plan";
import { startRunner } from "./start-runner";
import { codesOf, openPlanRig, PAY, payingPlan, planOf, RESERVE_THEN_PAY, stepsOf } from "./testing/plan-rig";

const PAID = "payments.send executed";

const cardEffect = (name, inverse) =>
  defineOperation({
    name,
    inverse,
    title: name,
    description: "",
    class: "effect",
    connector: "sandbox",
    params: { card: { type: "text", label: "Card", maxLength: 20 } },
  });

/** A rig with an effect in an outside system, which cannot unblock the card `stuck`. */
const openCardRig = (options) =>
  openPlanRig({
    operations: [cardEffect("cards.block", "cards.unblock"), cardEffect("cards.unblock", "cards.block")],
    keys: ["invoices.due", "cards.block", "cards.unblock"],
    connectors: {
      sandbox: {
        deduplicates: true,
        execute: async ({ action: { operation, params } }) => ({
          status: operation === "cards.unblock" && params.card === "stuck" ? "failed" : "executed",
        }),
      },
    },
    ...options,
  });

const BLOCK_THEN_PAY = payingPlan({
  header: 'effects: { "cards.block": { calls: 3 } }',
  body: `await cards.block({ card: bill.id });\n${PAY}`,
});

const RESERVE_FIRST = payingPlan({
  calls: 1,
  header: 'effects: { "invoices.reserve": { calls: 1 } }',
  body: `await invoices.reserve({ invoice: "INV-0" });\n${PAY}`,
});

describeDatabases("a running plan", (dialect) => {
  it("pays each invoice as an intent, waits for a vote on the large one, and leaves none due", async () => {
    const rig = await openPlanRig({ dialect, euros: [10, 400, 30] });
    const waiting = await rig.run(payingPlan());
    expect(waiting).toMatchObject({ admitted: true, status: "running", exposure: { EUR: "1500.00" } });
    expect(stepsOf(waiting)).toEqual(["invoices.due read", PAID, "payments.send held"]);

    orThrow(await rig.cast.vote("cleo", waiting.steps[2].intent.id));
    expect(await rig.ended(waiting)).toMatchObject({ status: "completed", result: { value: 3 } });
    expect(await rig.spentEuros()).toBe(440);
    expect((await rig.run(payingPlan())).result.value).toBe(0);
    await expectVerified(rig.gateway);
  });

  it("reserves an invoice for one plan at a time, and not once it is paid", async () => {
    const rig = await openPlanRig({ dialect, euros: [400, 410] });
    const racing = await Promise.all([1, 2, 3].map(() => rig.run(RESERVE_FIRST)));
    const refusal = ({ steps }) => codesOf(steps[1].intent)[0];
    const [holder, ...others] = racing.sort((first, second) => second.steps.length - first.steps.length);
    expect([holder.status, ...others.map(refusal)]).toEqual([
      "running",
      "invoice_reserved",
      "invoice_reserved",
    ]);

    const release = 'await invoices.release({ invoice: "INV-0" });';
    await rig.run(planOf('effects: { "invoices.release": { calls: 1 } }', release));
    expect(refusal(await rig.run(RESERVE_FIRST))).toBe("invoice_reserved");
    orThrow(await rig.cast.vote("cleo", holder.steps[2].intent.id));
    await rig.ended(holder);
    expect(refusal(await rig.run(RESERVE_FIRST))).toBe("invoice_paid");
    const { id } = orThrow(
      await rig.bot.propose({ operation: "invoices.reserve", params: { invoice: "INV-1" } }),
    );
    expect((await rig.settled(id)).codes).toEqual(["plan_only"]);
  });

  it("takes each step once when two replicas race to run it", async () => {
    const rig = await openPlanRig({ dialect, euros: Array(12).fill(5), services: [startDispatcher] });
    const replicas = [rig.gateway, await rig.open()];
    const submitted = rig.bot.plan(payingPlan({ calls: 12 }), { approval: true });
    const { id } = orThrow(await submitted);
    orThrow(await rig.cast.voteOnPlan("cleo", id));
    await replicas[1].read(() => undefined);
    const runners = replicas.map((replica) => startRunner(replica));
    await expect.poll(() => rig.gateway.read((state) => state.plans.size), { timeout: 50_000 }).toBe(0);
    await Promise.all(runners.map((runner) => runner.stop()));

    expect(stepsOf(await rig.ended({ id }))).toEqual(["invoices.due read", ...Array(12).fill(PAID)]);
    expect(await rig.spentEuros()).toBe(60);
    await expectVerified(rig.gateway);
  });
});

describe("a plan that cannot go on", () => {
  it("undoes its effects newest first when a step is rejected", async () => {
    const rig = await openPlanRig({ euros: [10, 400, 30] });
    const waiting = await rig.run(RESERVE_THEN_PAY);
    expect(await rig.reserved()).toEqual(["INV-0", "INV-1"]);
    orThrow(await rig.cast.vote("cleo", waiting.steps.at(-1).intent.id, "reject", "Not delivered"));

    const plan = await rig.ended(waiting);
    expect([plan.status, ...codesOf(plan)]).toEqual(["failed", "rejected"]);
    expect(plan.steps.filter(({ undo }) => undo).map(({ intent }) => intent.action)).toEqual(
      ["INV-1", "INV-0"].map((invoice) => ({ operation: "invoices.release", params: { invoice } })),
    );
    expect([await rig.reserved(), await rig.spentEuros()]).toEqual([[], 10]);
    await expectVerified(rig.gateway);
  });

  it("stops before the amount that would pass its own total", async () => {
    const rig = await openPlanRig();
    const plan = await rig.run(payingPlan({ each: 30, total: 59 }));
    expect([...stepsOf(plan), ...codesOf(plan)]).toEqual(["invoices.due read", PAID, PAID, "bound_exceeded"]);
    await expectVerified(rig.gateway);
  });

  it("cannot reserve the invoice of a payee that its grant leaves out", async () => {
    const rig = await openPlanRig();
    const terms = rig.planTerms();
    terms.permissions.find(({ operation }) => operation === "invoices.reserve").payees = ["globex"];
    const narrow = await rig.agent("narrow", terms);
    const { steps } = await rig.rested(orThrow(await narrow.plan(RESERVE_FIRST)), "narrow");
    expect([...codesOf(steps[1].intent), ...(await rig.reserved())]).toEqual(["invoice_unknown"]);
  });

  it("keeps no invoice reserved after a revocation", async () => {
    const rig = await openPlanRig({ euros: [400] });
    const other = await rig.agent("other", rig.planTerms());
    const run = async () => stepsOf(await rig.rested(orThrow(await other.plan(RESERVE_THEN_PAY)), "other"));
    const waiting = await rig.run(RESERVE_THEN_PAY);
    orThrow(await rig.cast.change({ kind: "grant.revoke", grant: rig.bot.grant }));
    expect(codesOf(await rig.ended(waiting))).toEqual(["cancelled"]);
    expect(await run()).toEqual(["invoices.due read", "invoices.reserve executed", "payments.send held"]);
  });

  it("shows people just the effects that stand, alerts them only if there is one, and lets one of them mark it", async () => {
    const rig = await openCardRig();
    const hook = { type: "webhook", id: "hook", url: "https://hooks.example/in", secret: "HOOK" };
    const channel = { ...hook, topics: ["alerts"], console: "http://localhost:3000" };
    orThrow(await rig.cast.change({ kind: "channel.set", channel }));
    const blocking = (cards) =>
      rig.run(
        planOf(
          'effects: { "cards.block": { calls: 3 } }',
          `for (const card of ${JSON.stringify(cards)}) await cards.block({ card });\nfail("enough");`,
        ),
      );
    const [undone, left] = [await blocking(["a", "b"]), await blocking(["a", "stuck", "b"])];
    expect([codesOf(undone), codesOf(left)]).toEqual([["enough"], ["enough", "not_undone"]]);

    const [{ gateway }, ada] = [rig, rig.cast.caller("ada")];
    expect((await planDetail(gateway, ada, left.id)).notUndone).toMatchObject([
      { intent: { action: { params: { card: "stuck" } } }, inverse: "cards.unblock" },
    ]);
    expect((await listPlans(gateway, ada, {})).items.map(({ leftEffects }) => leftEffects)).toEqual([
      true,
      false,
    ]);
    const alerts = (await gateway.store.db.outbox.findMany()).map(({ notice }) => JSON.parse(notice));
    expect(alerts).toMatchObject([{ type: "plan.not_undone", path: `/plans/${left.id}` }]);

    const mark = (person, { id, steps }, step) =>
      handleEffect(gateway, rig.cast.caller(person), {
        plan: id,
        effect: steps[step].intent.id,
        note: "Unblocked by phone",
      });
    expect(await mark("finn", left, 1)).toMatchObject({ refused: "forbidden" });
    expect(await mark("ada", left, 0)).toMatchObject({ code: "not_standing" });
    const racing = await Promise.all(["ada", "cleo"].map((person) => mark(person, left, 1)));
    expect(racing.map((refusal) => refusal?.code).sort()).toEqual(["already_dealt_with", undefined]);
    const { view, notUndone } = await planDetail(gateway, ada, left.id);
    expect(view.reasons).toEqual([left.reasons[0]]);
    expect(notUndone).toMatchObject([{ handled: { note: "Unblocked by phone" } }]);
    expect((await listPlans(gateway, ada, {})).items[0].leftEffects).toBe(false);
    await expectVerified(gateway);
  });

  it("stops at a revocation, and says what it could not undo", async () => {
    const rig = await openCardRig({ euros: [400, 10] });
    const waiting = await rig.run(BLOCK_THEN_PAY);
    orThrow(await rig.cast.change({ kind: "grant.revoke", grant: rig.bot.grant }));
    expect(codesOf(await rig.ended(waiting))).toEqual(["cancelled", "not_undone"]);
    expect(await rig.gateway.store.db.intent.count({ where: { status: "executed" } })).toBe(1);
    expect(await rig.bot.plan(payingPlan())).toMatchObject({ admitted: false, status: "denied" });
    await expectVerified(rig.gateway);
  });

  it("undoes its effects when its agent withdraws it", async () => {
    const rig = await openPlanRig({ euros: [400] });
    const waiting = await rig.run(RESERVE_THEN_PAY);
    const caller = { realm: rig.gateway.id, agent: "bot" };
    expect(await cancelPlan(rig.gateway, { ...caller, agent: "other" }, waiting.id)).toMatchObject({
      code: "not_found",
    });
    orThrow(await cancelPlan(rig.gateway, caller, waiting.id));
    expect([...codesOf(await rig.ended(waiting)), ...(await rig.reserved())]).toEqual(["cancelled"]);
  });

  it("does not go on from a journal that was edited in the database, and says that its effects stand", async () => {
    const rig = await openCardRig({ euros: [400, 10], services: [startDispatcher] });
    const first = startRunner(rig.gateway);
    const waiting = await rig.run(BLOCK_THEN_PAY);
    await first.stop();
    await rig.gateway.store.write(({ db }) =>
      db.$executeRawUnsafe(
        `UPDATE "Entry" SET "attachments" = REPLACE("attachments", '10.00 EUR', '99.00 EUR')`,
      ),
    );
    const second = startRunner(rig.gateway);
    orThrow(await rig.cast.vote("cleo", waiting.steps[2].intent.id));
    expect(codesOf(await rig.ended(waiting))).toEqual(["journal_damaged", "not_undone"]);
    await second.stop();
    expect(stepsOf(await rig.ended(waiting))).toEqual(["invoices.due read", "cards.block executed", PAID]);
  });
});

it("pauses under a freeze, and goes on when it is lifted", async () => {
  const rig = await openPlanRig();
  const { id } = orThrow(await rig.bot.plan(payingPlan(), { approval: true }));
  orThrow(await rig.cast.change({ kind: "freeze.set", scope: { of: "operation", id: "payments.send" } }));
  orThrow(await rig.cast.voteOnPlan("cleo", id));
  await expect
    .poll(() => rig.gateway.read((state) => state.plans.get(id).journal.length), { timeout: 50_000 })
    .toBe(1);
  orThrow(await rig.cast.change({ kind: "freeze.lift", scope: { of: "operation", id: "payments.send" } }));
  expect(stepsOf(await rig.ended({ id }))).toEqual(["invoices.due read", PAID, PAID, PAID]);
});

it("does not wait for the date of a payment that it scheduled", async () => {
  const rig = await openPlanRig({ euros: [10] });
  const day = new Date(rig.clock.now + 5 * 86_400_000).toISOString().slice(0, 10);
  const plan = await rig.run(payingPlan({ body: PAY.replace(" });", `, executeOn: day("${day}") });`) }));
  expect([plan.status, ...stepsOf(plan)]).toEqual([
    "completed",
    "invoices.due read",
    "payments.send scheduled",
  ]);
  await expectVerified(rig.gateway);
});

it("runs a plan once however often it is sent, and refuses another under the same jti", async () => {
  const rig = await openPlanRig();
  const answers = await Promise.all([1, 2, 3].map(() => rig.run(payingPlan({ calls: 1 }), { jti: "once" })));
  expect(new Set(answers.map(({ id }) => id)).size).toBe(1);
  expect(await rig.spentEuros()).toBe(10);
  expect(await rig.bot.plan(planOf("", "return 1;"), { jti: "once" })).toMatchObject({
    code: "idempotency_conflict",
  });
});
