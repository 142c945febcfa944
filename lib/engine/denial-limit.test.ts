import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { createApi } from "../doors/api/api";
import { readEnvironment } from "../doors/server/environment";
import { serveMetrics } from "../doors/server/metrics";
import { openPlanRig, payingPlan, stepsOf } from "../features/plans/testing/plan-rig";
import { orThrow } from "../kernel/refusal";
import { Agent } from "../sdk/agent";
import { openServedRig, pay, serveLocally } from "../sdk/testing/served";
import { describeDatabases } from "../testing/databases";
import { openRig } from "../testing/rig";
import { expectVerified } from "../testing/verified";

const TOO_MUCH = "20000.00 EUR";
const allowing = (denialsPerHour) => (dependencies) => ({ ...dependencies, denialsPerHour });
const outcomeOf = ({ status, code }) => code ?? status;

/** An agent behind a server that logs 3 of its denials an hour. */
async function servedWithLimit() {
  const rig = await openServedRig();
  const gateway = await rig.open(allowing(3));
  const url = await serveLocally(createApi([gateway], gateway.log, Infinity).handle);
  const { file } = await rig.enrol();
  const size = () => gateway.read((state) => state.size);
  return { ...rig, gateway, url, file, size, agent: new Agent({ ...file, url }) };
}

test("by default 1,000 denials are logged in an hour, however many arrive at once", async () => {
  const rig = await openRig();
  const [bot, other] = [await rig.agent("bot"), await rig.agent("other")];
  const first = await bot.pay(TOO_MUCH, { jti: "first", reference: "A" });
  const flood = await Promise.all(Array.from({ length: 1010 }, () => bot.pay(TOO_MUCH)));
  expect(flood.filter(({ code }) => code === "too_many_denials")).toHaveLength(11);
  expect(await rig.gateway.store.db.intent.count({ where: { status: "denied" } })).toBe(1000);
  expect([...rig.gateway.unloggedDenials]).toEqual([["bot", 11]]);
  expect(rig.gateway.alerts.current("main")).toMatchObject([
    { notice: { type: "agent.flooding", data: { agent: "bot" } } },
  ]);

  expect(await bot.pay(TOO_MUCH, { jti: "first", reference: "A" })).toEqual(first);
  const others = [await bot.pay("10.00 EUR"), await bot.pay("900.00 EUR"), await other.pay(TOO_MUCH)];
  expect(others.map(outcomeOf)).toEqual(["executed", "held", "denied"]);
});

describeDatabases("the limit on denials", (dialect) => {
  test("is shared by replicas, outlasts a restart, and frees as denials grow old", async () => {
    const rig = await openRig({ dialect });
    const bot = await rig.agent();
    const [one, two] = [bot.via(await rig.open(allowing(2))), bot.via(await rig.open(allowing(2)))];
    expect((await one.pay(TOO_MUCH)).status).toBe("denied");
    await rig.advance(600_000);
    expect((await two.pay(TOO_MUCH)).status).toBe("denied");
    const restarted = bot.via(await rig.open(allowing(2)));
    for (const each of [one, two, restarted])
      expect(await each.pay(TOO_MUCH)).toMatchObject({ code: "too_many_denials", retryAfterSeconds: 3000 });
    await rig.advance(3_000_000);
    expect([await one.pay(TOO_MUCH), await two.pay(TOO_MUCH)].map(outcomeOf)).toEqual([
      "denied",
      "too_many_denials",
    ]);
    await expectVerified(rig.gateway);
  });
});

test("an agent's sub-agents, plans and envelopes share one limit, beyond which the answer is 429", async () => {
  const { agent, size } = await servedWithLimit();
  const sub = new Agent(await agent.attenuate({ name: "Helper" }));
  expect((await sub.propose(pay(TOO_MUCH))).status).toBe("denied");
  expect((await agent.runPlan("not a plan")).status).toBe("refused");
  expect((await agent.propose(pay(TOO_MUCH))).status).toBe("denied");

  const before = await size();
  const throttled = { status: 429, code: "too_many_denials", retryAfterSeconds: 3600 };
  await expect(sub.propose(pay(TOO_MUCH))).rejects.toMatchObject(throttled);
  await expect(agent.propose(pay(TOO_MUCH))).rejects.toThrow("would be denied (limit_exceeded)");
  await expect(agent.runPlan("not a plan")).rejects.toMatchObject(throttled);
  expect((await agent.dryRun(pay(TOO_MUCH))).status).toBe("denied");
  expect(await size()).toBe(before);
});

test("a batch is refused whole if its denied lines do not fit, and taken if they do", async () => {
  const { agent, size } = await servedWithLimit();
  const lines = (amount, count) => Array.from({ length: count }, (_, line) => pay(amount, `L${line}`));
  const before = await size();
  await expect(agent.proposeBatch([pay("1.00 EUR"), ...lines(TOO_MUCH, 4)])).rejects.toThrow(
    "4 of the lines would be denied",
  );
  expect(await size()).toBe(before);
  const fitting = [...lines("1.00 EUR", 5), ...lines(TOO_MUCH, 3)];
  const batch = await agent.proposeBatch(fitting, { idempotencyKey: "run" });
  expect(batch.counts).toEqual({ held: 5, denied: 3 });
  expect(await agent.proposeBatch(fitting, { idempotencyKey: "run" })).toEqual(batch);
  await expect(agent.proposeBatch(lines(TOO_MUCH, 1))).rejects.toMatchObject({ status: 429 });
  expect((await agent.proposeBatch(lines("2.00 EUR", 5))).counts).toEqual({ held: 5 });
});

test("an agent whose grant is revoked stores nothing once its denials are used up", async () => {
  const rig = await openRig();
  const gateway = await rig.open(allowing(1));
  const url = await serveLocally(createApi([gateway], gateway.log, Infinity).handle);
  const bot = await rig.agent();
  const post = async (path, body, headers) => {
    const response = await fetch(`${url}/api/v1/${path}`, { method: "POST", body, headers });
    return response.json();
  };
  const upload = (text) =>
    post("documents", text, { authorization: `Bearer ${bot.sign("procura-access+jwt")}` });
  const { digest } = await upload(JSON.stringify(Array.from({ length: 5000 }, () => pay("1.00 EUR"))));
  orThrow(await rig.cast.change({ kind: "grant.revoke", grant: bot.grant }));
  expect((await post("intents", bot.envelope(pay("1.00 EUR")))).status).toBe("denied");

  const before = await gateway.read((state) => state.size);
  const request = (typ, claims) => bot.sign(`procura-${typ}+jwt`, { jti: typ, grant: bot.grant, ...claims });
  const subAgent = { name: "Helper", key: rig.keys("helper").publicKey };
  const answers = [
    await post("intents", bot.envelope(pay("1.00 EUR"))),
    await post("batches", request("batch", { lines: digest })),
    await post("plans", request("plan", { source: payingPlan() })),
    await post(
      "grants",
      request("grant", { parent: bot.grant, subAgent, terms: rig.terms({}, { depth: 0 }) }),
    ),
    await upload("More"),
  ];
  expect(answers.map(outcomeOf)).toEqual([
    ...Array(3).fill("too_many_denials"),
    "parent_ended",
    "no_authority",
  ]);
  expect(await gateway.read((state) => state.size)).toBe(before);
  expect(await gateway.store.db.document.count()).toBe(1);
});

test("a plan whose step would be one denial too many fails there, and does not wait", async () => {
  const rig = await openPlanRig();
  await rig.publish('@id("none") forbid (principal, action == Action::"payments.send", resource);');
  await Promise.all(Array.from({ length: 1000 }, () => rig.bot.pay("1.00 EUR")));
  const plan = await rig.run(payingPlan({ calls: 1 }));
  expect([plan.status, ...stepsOf(plan)]).toEqual([
    "failed",
    "invoices.due read",
    "payments.send too_many_denials",
  ]);
  await expectVerified(rig.gateway);
});

test("the limit is a setting, and a metric counts what it refuses", async () => {
  expect(() => readEnvironment({ PROCURA_DENIALS_PER_HOUR: "0" })).toThrow(
    "PROCURA_DENIALS_PER_HOUR must be",
  );
  const rig = await openRig();
  const bot = await rig.agent();
  const gateway = await rig.open(allowing(readEnvironment({ PROCURA_DENIALS_PER_HOUR: "1" }).denialsPerHour));
  for (let attempt = 0; attempt < 3; attempt++) await bot.via(gateway).pay(TOO_MUCH);
  const api = createApi([gateway], gateway.log, Infinity);
  const metrics = await serveMetrics(createServer(), api, [gateway], { metricsPort: 0 });
  onTestFinished(() => void metrics.close().closeAllConnections());
  const page = await fetch(`http://127.0.0.1:${metrics.address().port}/metrics`);
  expect(await page.text()).toContain('procura_unlogged_denials_total{realm="main",agent="bot"} 2');
});
