import { describe, expect, test, vi } from "vitest";
import { issueGrant } from "../../demo/set-up";
import { orThrow } from "../../kernel/refusal";
import { Agent, observe } from "../../sdk";
import { codesOf, deadAddress, openServedRig, pay, relayTo } from "../../sdk/testing/served";
import { describeDatabases } from "../../testing/databases";
import { limit, openRig } from "../../testing/rig";
import { expectVerified } from "../../testing/verified";
import { PAY_INPUT } from "../plans/testing/plan-rig";
import { SERVICES } from "../realm/services";
import { importBills } from "../records/import-bills";
import { readObservation } from "./read-observation";

const set = async (rig, kind, id = "new") => orThrow(await rig.cast.change({ kind, id }));
const brief = (intent) => [intent.wouldBe ?? intent.status, ...codesOf(intent)].join(" ");
const EXECUTED = "executed within_authority";

async function observed(permission, options) {
  const rig = await openServedRig(options);
  const enrolled = await rig.enrol("new", rig.terms(permission));
  await set(rig, "agent.observe");
  return { rig, ...enrolled };
}

describeDatabases("an observed agent", (dialect) => {
  test("is decided against counters of its own, and starts afresh once enforced", async () => {
    const { rig, agent } = await observed(
      { unattended: limit(100, { seconds: 86_400, total: 150 }) },
      { dialect },
    );
    const before = await rig.balance();
    const first = await agent.propose(pay("80.00 EUR", "INV-1001"), { idempotencyKey: "first" });
    expect(first).toMatchObject({ status: "observed", wouldBe: "executed" });
    expect(await agent.dryRun(pay("80.00 EUR", "INV-1002"))).toMatchObject({ wouldBe: "held" });
    expect(brief(await agent.propose(pay("80.00 EUR", "INV-1002")))).toBe("held unattended_limit");
    expect(brief(await agent.propose(pay("5.00 EUR", "Invoice 1001")))).toBe("held duplicate");
    expect(brief(await agent.propose(pay("10000.01 EUR", "INV-1003")))).toBe("denied limit_exceeded");
    const { observed: isObserved, grants } = await agent.authority();
    expect([isObserved, grants[0].operations[0].remaining[0].unattended.total]).toEqual([true, "70.00 EUR"]);
    expect([await rig.balance(), rig.gateway.peek().intents.size]).toEqual([before, 0]);

    await set(rig, "agent.enforce");
    expect(await agent.propose(pay("80.00 EUR", "INV-1001"), { idempotencyKey: "first" })).toEqual(first);
    expect(brief(await agent.propose(pay("100.00 EUR", "INV-1002")))).toBe(EXECUTED);
    expect(await rig.balance()).toBe(before - 10_000n);
    await set(rig, "agent.observe");
    expect(brief(await agent.propose(pay("80.00 EUR", "INV-1001")))).toBe(EXECUTED);
    expect(await readObservation(rig.gateway, rig.cast.caller("ada"), "new")).toMatchObject({ count: 1 });
    await expectVerified(rig.gateway);
  });
});

describe("an observed agent", () => {
  test("pays a bill down for itself alone, and follows the ledger's next import", async () => {
    const { rig, agent } = await observed();
    const load = async (amount) => {
      const bill = { payee: "acme", account: "main", dueOn: "2099-01-31", number: "INV-6001", amount };
      orThrow(await importBills(rig.gateway, { bills: [bill] }));
    };
    const would = async (amount) => brief(await agent.dryRun(pay(amount, "INV-6001")));
    await load("100.00 EUR");
    await agent.report(pay("60.00 EUR", "INV-6001"));
    const real = await rig.enrol("real");
    expect((await real.agent.dryRun(pay("100.00 EUR", "INV-6001"))).status).toBe("authorized");
    for (const listed of ["100.00 EUR", "40.00 EUR"]) {
      await load(listed);
      expect(await would("40.00 EUR")).toBe(EXECUTED);
      expect(await would("40.01 EUR")).toMatch("held record_exceeded");
    }
  });

  test("needs no grant, and the draft is then its first", async () => {
    const { rig, agent, file } = await observed();
    orThrow(await rig.cast.change({ kind: "grant.revoke", grant: file.grant }));
    const ungranted = new Agent({ ...file, grant: "none" });
    expect(brief(await ungranted.report(pay("80.00 EUR")))).toBe("denied grant_unknown");
    const { terms, renews } = (await readObservation(rig.gateway, rig.cast.caller("ada"), "new")).draft;
    expect(renews).toBeUndefined();
    const grant = await issueGrant(rig.cast, agent.id, terms);
    expect(brief(await new Agent({ ...file, grant }).report(pay("80.00 EUR")))).toBe(EXECUTED);
  });

  test("uses up and unlocks nothing of another agent's, but sees what that one really paid", async () => {
    const rig = await openServedRig();
    await rig.publish(`@id("all") permit (principal, action, resource);
      @id("first") @hold("approvers:1") forbid (principal, action == Action::"payments.send", resource)
      when { context.payee.id == "globex" && context.payee.payments == 0 };`);
    const shared = rig.terms({ limits: limit(100, { seconds: 86_400, total: 200 }) });
    const real = await rig.agent("real", shared);
    const trial = await rig.agent("new", { ...shared, depth: 0 }, real.grant);
    await set(rig, "agent.observe");

    expect(brief(await trial.pay("10.00 EUR", { payee: "globex" }))).toBe("held first");
    expect(brief(await trial.pay("90.00 EUR", { payee: "globex" }))).toBe(EXECUTED);
    expect(brief(await trial.pay("90.00 EUR", { reference: "INV-2001" }))).toBe(EXECUTED);
    expect(brief(await trial.pay("90.00 EUR"))).toBe("denied limit_exceeded");
    expect(brief(await real.pay("90.00 EUR", { reference: "INV-2001" }))).toBe(EXECUTED);
    expect(brief(await real.pay("90.00 EUR", { reference: "INV-2002" }))).toBe(EXECUTED);
    expect(brief(await real.pay("10.00 EUR", { payee: "globex" }))).toBe("held first");
    expect(brief(await trial.pay("5.00 EUR", { reference: "INV-2002" }))).toBe("held duplicate");
  });

  test("gets nothing sent by a waiting intent, a batch, a sub-agent or a plan", async () => {
    const rig = await openServedRig({ services: SERVICES });
    const { agent } = await rig.enrol("new");
    const before = await rig.balance();
    const waiting = await agent.propose(pay("500.00 EUR"));
    const child = new Agent(await agent.attenuate({ name: "child" }));
    const inputs = { from: "main", payee: "acme", amount: "80.00 EUR" };
    const plan = await agent.runPlan(PAY_INPUT, { inputs });
    expect([waiting.status, plan.status]).toEqual(["held", "held"]);
    await set(rig, "agent.observe");

    expect(brief(await agent.intent(waiting.id))).toBe("cancelled agent_observed");
    expect(brief(await agent.waitForPlan(plan.id))).toBe("cancelled agent_observed");
    expect(brief(await agent.runPlan(PAY_INPUT, { inputs }))).toBe("denied agent_observed");
    expect((await child.propose(pay("10.00 EUR", "INV-3001"))).status).toBe("observed");
    const batch = await agent.proposeBatch([pay("10.00 EUR", "INV-3002"), pay("10.00 EUR", "INV-3002")]);
    expect([batch.status, ...batch.lines.map(brief)]).toEqual([
      "decided",
      "held batch",
      "held duplicate batch",
    ]);
    orThrow(await rig.cast.change({ kind: "freeze.set", scope: { of: "realm" } }));
    expect(brief(await agent.propose(pay("10.00 EUR", "INV-3003")))).toBe("denied realm_frozen");
    expect([await rig.balance(), rig.gateway.peek().batches.size]).toEqual([before, 0]);
    await expectVerified(rig.gateway);
  });

  test("is summed up by reason, with a grant under which its work goes through", async () => {
    const { rig, agent, file } = await observed({ payees: ["acme"] });
    const actions = [
      ...[10, 20, 30, 400].map((euros) => pay(`${euros}.00 EUR`, `INV-40${euros}`)),
      pay("40.00 EUR", "INV-4100", "globex"),
      pay("9000.00 EUR", "INV-4200", "stranger"),
    ];
    for (const action of actions) await agent.report(action);
    const { outcomes, draft } = orThrow(await readObservation(rig.gateway, rig.cast.caller("finn"), "new"));
    expect(outcomes).toMatchObject([
      { wouldBe: "executed", count: 3, totals: ["60.00 EUR"] },
      { wouldBe: "held", reasons: [{ code: "unattended_limit", count: 1, totals: ["400.00 EUR"] }] },
      { wouldBe: "denied", reasons: [{ code: "payee_not_granted", count: 2, totals: ["9040.00 EUR"] }] },
    ]);
    expect(draft.terms.permissions).toMatchObject([
      {
        accounts: ["main"],
        payees: ["acme", "globex"],
        limits: limit(500, { seconds: 86_400, total: 630 }),
        unattended: limit(50, { seconds: 86_400, total: 130 }),
      },
    ]);
    expect(draft.renews).toBe(file.grant);
    orThrow(await rig.cast.change({ kind: "grant.renew", grant: draft.renews, terms: draft.terms }));
    await set(rig, "agent.enforce");
    const statuses = [];
    for (const action of actions) statuses.push((await agent.propose(action)).status);
    expect(statuses).toEqual(["executed", "executed", "executed", "held", "executed", "denied"]);
    await expect(agent.report(actions[0])).rejects.toMatchObject({ status: 409, code: "not_observed" });
  });

  test.each([1, 2])("under rules %i, a report of an enforced agent executes at no address", async (rules) => {
    const rig = await openRig({ rules });
    const bot = await rig.agent();
    expect((await bot.pay("10.00 EUR", { observeOnly: true })).code).toBe("not_observed");
    expect((await bot.plan(PAY_INPUT, { observeOnly: true })).field).toBe("observeOnly");
  });
});

describe("the wrapper", () => {
  const wrap = (agent, options) => {
    const tool = vi.fn((amount) => `paid ${amount}`);
    return { tool, send: observe(agent, tool, pay, options) };
  };

  test("runs the tool while observed, and never once enforced, even in an outage", async () => {
    const { rig, file } = await observed();
    const network = {};
    const url = await relayTo(
      () => rig.url,
      () => network.fault,
    );
    const { tool, send } = wrap(new Agent({ ...file, url }, { retrySeconds: 0 }), { waitSeconds: 60 });
    const before = await rig.balance();
    expect(await send("99999.00 EUR", "INV-5001")).toBe("paid 99999.00 EUR");
    await set(rig, "agent.enforce");
    await expect(send("many", "INV-5002")).rejects.toMatchObject({ code: "invalid_params" });
    expect(await send("10.00 EUR", "INV-5003")).toMatchObject({ status: "executed" });
    await expect(send("500.00 EUR", "INV-5004")).rejects.toMatchObject({ code: "held" });
    network.fault = "request";
    await expect(send("10.00 EUR", "INV-5005")).rejects.toMatchObject({ code: "unreachable" });
    expect([tool.mock.calls.length, await rig.balance()]).toEqual([1, before - 1000n]);
  });

  test("runs the tool when Procura is down, silent, or refuses the report", async () => {
    const { rig, file, agent } = await observed();
    const errors = [];
    const options = { waitSeconds: 60, onError: ({ code }) => errors.push(code) };
    const down = new Agent({ ...file, url: await deadAddress() }, { retrySeconds: 0 });
    expect(await wrap(down, options).send("10.00 EUR")).toBe("paid 10.00 EUR");
    expect(await wrap(agent, options).send("many")).toBe("paid many");
    expect(errors).toEqual(["unreachable", "invalid_params"]);

    let release;
    const held = new Promise((resolve) => (release = resolve));
    const url = await relayTo(
      () => rig.url,
      () => held,
    );
    expect(await wrap(new Agent({ ...file, url }), { waitSeconds: 0 }).send("1.00 EUR")).toBe(
      "paid 1.00 EUR",
    );
    release();
    await expect.poll(async () => (await agent.intents()).items.length).toBe(1);
  });
});
