import { once } from "node:events";
import { createServer } from "node:http";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { proposeBatchAs, voteOnBatchAs } from "../../demo/batches";
import { payment } from "../../demo/scripted-agent";
import { sampleAccount, setPayees } from "../../demo/set-up";
import { DAY_MS } from "../../kernel/calendar/day";
import { currentOperation } from "../../kernel/lookup";
import { orThrow } from "../../kernel/refusal";
import { releasedByLifting } from "../../kernel/stops/freezes";
import { openRig, PERMIT_ALL } from "../../testing/rig";
import { expectVerified } from "../../testing/verified";
import { brief, openBankRig } from "../bank/testing/bank-rig";
import { cancelIntent } from "../intents/cancel-intent";
import { openPanelRig, PASS } from "../oversight/testing/panel-rig";
import { openPlanRig, planOf, stepsOf } from "../plans/testing/plan-rig";
import { runRechecks } from "./recheck";

const rule = (id, annotation, minor) =>
  `@id("${id}") ${annotation} forbid (principal, action, resource) when { context.amount > ${minor} };`;
const TWO_ABOVE_900 = [
  PERMIT_ALL,
  rule("two", '@hold("approvers:2")', 90_000),
  rule("never", "", 400_000),
].join("\n");
const lines = (payees) =>
  payees.map((payee, line) => payment("main", payee, "900.00 EUR", `LINE-${payee}-${line}`));

async function openSplitRig() {
  const rig = await openRig();
  await rig.publish(TWO_ABOVE_900);
  return { ...rig, bot: await rig.agent() };
}

describe("what one payment of the total would need", () => {
  test("is needed by the lines of a batch to one account, under whatever names", async () => {
    const { gateway, cast, bot } = await openSplitRig();
    await setPayees(cast, [{ id: "twin", name: "Acme Example GmbH", account: sampleAccount(2) }]);
    const apart = await proposeBatchAs(gateway, bot, lines(["acme", "globex"]));
    const together = await proposeBatchAs(gateway, bot, lines(["twin", "acme", "twin", "acme", "twin"]));
    expect(together.counts).toEqual({ held: 4, denied: 1 });
    expect(await voteOnBatchAs(cast, "cleo", together.id)).toMatchObject({ status: "held" });
    expect(await voteOnBatchAs(cast, "dev", together.id)).toMatchObject({ status: "approved" });
    expect(await voteOnBatchAs(cast, "cleo", apart.id)).toMatchObject({ code: "total_forbidden" });
    await expectVerified(gateway);
  });

  test("is needed by payments and batches that are approved on one day, however early they were proposed", async () => {
    const rig = await openSplitRig();
    const { cast, gateway, bot } = rig;
    const [first, second] = [await bot.pay("900.00 EUR"), await bot.pay("900.00 EUR")];
    const batch = await proposeBatchAs(gateway, bot, lines(["acme"]));
    orThrow(await cast.vote("cleo", first.id));
    expect((await rig.settled(first.id)).status).toBe("executed");

    orThrow(await cast.vote("cleo", second.id));
    expect(await rig.settled(second.id)).toMatchObject({
      status: "held",
      codes: ["unattended_limit", "two", "total_held"],
    });
    orThrow(await cast.vote("dev", second.id));
    expect((await rig.settled(second.id)).status).toBe("executed");
    expect(await voteOnBatchAs(cast, "cleo", batch.id)).toMatchObject({ status: "held" });
    expect(await voteOnBatchAs(cast, "dev", batch.id)).toMatchObject({ status: "approved" });

    expect(brief(await bot.pay("200.00 EUR"))).toEqual(["held", "unattended_limit", "two", "total_held"]);
    expect(brief(await bot.pay("200.00 EUR", { payee: "globex" }))).toEqual(["held", "unattended_limit"]);
    expect((await bot.pay("50.00 EUR")).status).toBe("executed");
    await rig.advance(DAY_MS);
    expect(brief(await bot.pay("200.00 EUR"))).toEqual(["held", "unattended_limit"]);
    await expectVerified(gateway);
  });

  test("is needed by payments that were approved before the rule came, and still wait", async () => {
    const rig = await openRig();
    const bot = await rig.agent();
    const executeOn = new Date(rig.clock.now + DAY_MS).toISOString().slice(0, 10);
    const ids = [];
    for (const { operation, params } of lines(["acme", "acme"]))
      ids.push((await bot.propose({ operation, params: { ...params, executeOn } })).id);
    for (const id of ids) orThrow(await rig.cast.vote("cleo", id));

    await rig.publish(TWO_ABOVE_900);
    await rig.advance(DAY_MS);
    expect((await rig.settled(ids[0])).status).toBe("executed");
    expect(await rig.settled(ids[1])).toMatchObject({
      status: "held",
      codes: ["unattended_limit", "two", "total_held"],
    });
    await expectVerified(rig.gateway);
  });

  test("counts a payment once, although it was approved twice on one day", async () => {
    const rig = await openRig();
    const delayed = `${TWO_ABOVE_900}\n${rule("slow", '@delay("1h")', 45_000)}`;
    await rig.publish(delayed);
    const bot = await rig.agent();
    const { id } = await bot.pay("500.00 EUR");
    orThrow(await rig.cast.vote("cleo", id));
    await rig.publish(`${delayed}\n${rule("look", '@hold("approvers:1")', 45_000)}`);
    await rig.advance(3_600_000);
    expect((await rig.settled(id)).status).toBe("held");
    orThrow(await rig.cast.vote("cleo", id));

    expect(brief(await bot.pay("400.00 EUR"))).not.toContain("two");
    expect(brief(await bot.pay("400.01 EUR"))).toContain("two");
  });

  test("counts a payment that was held again on the day of its new approval", async () => {
    const rig = await openSplitRig();
    const { cast, bot } = rig;
    const [{ operation, params }] = lines(["acme"]);
    const executeOn = new Date(rig.clock.now + 2 * DAY_MS).toISOString().slice(0, 10);
    const { id } = await bot.propose({ operation, params: { ...params, amount: "500.00 EUR", executeOn } });
    orThrow(await cast.vote("cleo", id));
    await rig.publish(`${TWO_ABOVE_900}\n${rule("look", '@hold("approvers:1")', 45_000)}`);
    await rig.advance(2 * DAY_MS);
    expect((await rig.settled(id)).status).toBe("held");
    orThrow(await cast.vote("cleo", id));

    expect(brief(await bot.pay("400.00 EUR"))).not.toContain("two");
    expect(brief(await bot.pay("400.01 EUR"))).toContain("two");
    await expectVerified(rig.gateway);
  });

  test("is needed by the steps of an approved plan", async () => {
    const rig = await openPlanRig();
    await rig.publish(TWO_ABOVE_900);
    const pay = (reference) =>
      `await emit.payments.send({ from: input.from, payee: input.payee, amount: money("900 EUR"), reference: "${reference}" });`;
    const header =
      'inputs: { from: "Account", payee: "Payee" }, emits: { "payments.send": { calls: 2, each: "900 EUR" } }';
    const plan = await rig.run(planOf(header, pay("North") + pay("South")), {
      inputs: { from: "main", payee: "acme" },
    });
    orThrow(await rig.cast.voteOnPlan("cleo", plan.id));
    const waiting = await rig.rested(plan);
    expect(stepsOf(waiting)).toEqual(["payments.send executed", "payments.send held"]);
    orThrow(await rig.cast.vote("cleo", waiting.steps[1].intent.id));
    expect(await rig.spentEuros()).toBe(900);
    orThrow(await rig.cast.vote("dev", waiting.steps[1].intent.id));
    expect((await rig.ended(plan)).status).toBe("completed");
    await expectVerified(rig.gateway);
  });
});

test.each(["object", "abstain"])(
  "after a panel's %s, withdrawing and resending still ends with a person",
  async (verdict) => {
    const rig = await openPanelRig();
    const { bot, gateway, reviewers } = rig;
    async function judged(judgement, amount, claims) {
      const { id } = await bot.pay(amount, claims);
      for (const reviewer of reviewers) await reviewer.judgeAll(() => judgement);
      return rig.settled(id);
    }
    const first = await judged({ verdict, reason: "Odd" }, "10.00 EUR");
    orThrow(await cancelIntent(gateway, { realm: gateway.id, agent: "bot" }, first.id));
    const resent = await judged(PASS, "9.99 EUR");
    expect(resent).toMatchObject({ status: "held", codes: ["objected_before", "second-look"] });
    expect((await judged(PASS, "9.99 EUR", { payee: "globex" })).status).toBe("executed");

    orThrow(await rig.cast.vote("cleo", resent.id));
    expect((await judged(PASS, "9.98 EUR")).status).toBe("executed");
    await expectVerified(gateway);
  },
);

test("real money waits for a check service or a waiver, and no vote stands in for either", async () => {
  const rig = await openBankRig({ calendar: { timeZone: "UTC", weekend: [] } });
  const { cast, bot, gateway } = rig;
  const setChecks = async (checks) => orThrow(await cast.change({ kind: "checks.set", ...checks }));
  const executed = ({ id }) =>
    vi.waitFor(async () => expect((await rig.settled(id)).status).toBe("executed"), 20_000);
  await setChecks({});
  const waived = await bot.pay("10.00 EUR");
  expect(brief(waived)).toEqual(["held", "unscreened"]);
  expect((await cast.vote("cleo", waived.id)).code).toBe("unscreened");
  const released = () => releasedByLifting(gateway.peek(), { of: "realm" }, gateway.now());
  expect(released()).toEqual([]);
  orThrow(await cast.change({ kind: "checks.set", screenedElsewhere: true }));
  expect(released()).toEqual([waived.id]);
  await runRechecks(gateway);
  await executed(waived);

  await setChecks({});
  const screened = await bot.pay("20.00 EUR");
  const service = createServer((_request, response) =>
    response.end('{"nameCheck":"match","screening":"clear"}'),
  );
  await once(service.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void service.close());
  await setChecks({ service: { url: `http://127.0.0.1:${service.address().port}` } });
  await runRechecks(gateway);
  await executed(screened);
  await expectVerified(gateway);
});

test("an operation with a second amount, or a connector in an unknown time zone, cannot be signed", async () => {
  const { cast, gateway } = await openRig();
  const { definition } = currentOperation(gateway.peek(), "payments.send");
  const params = { ...definition.params, fee: { type: "money", label: "Fee" } };
  const operation = { ...definition, params, order: Object.keys(params) };
  expect(await cast.change({ kind: "operation.define", operation })).toMatchObject({
    code: "uncounted_amount",
  });
  const connector = { type: "sandbox", id: "sandbox", calendar: { timeZone: "Europe/Frankfurt" } };
  expect(await cast.change({ kind: "connector.set", connector })).toMatchObject({
    field: "connector.calendar.timeZone",
  });
});
