import { expect, test } from "vitest";
import { proposeBatch } from "../../features/batches/propose-batch";
import { delegateGrant } from "../../features/grants/delegate-grant";
import { propose } from "../../features/intents/propose";
import { submitPlan } from "../../features/plans/submit-plan";
import { upgradeRealm } from "../../features/realm/upgrade";
import { authenticate } from "../../kernel/agents/request";
import { orThrow } from "../../kernel/refusal";
import { Agent } from "../../sdk/agent";
import { openServedRig, pay } from "../../sdk/testing/served";
import { bundleOf, expectVerified, verifyText } from "../../testing/verified";

async function served(options) {
  const rig = await openServedRig(options);
  const bot = await rig.agent();
  async function post(path, body, claims) {
    const headers = { authorization: `Bearer ${bot.sign("procura-access+jwt", claims)}` };
    return (await fetch(`${rig.url}/api/v1/${path}`, { method: "POST", headers, body })).json();
  }
  const claimsOf = {
    intent: { action: pay("10.00 EUR") },
    batch: { lines: (await post("documents", JSON.stringify([pay("20.00 EUR", "LINE")]))).digest },
    plan: { source: "export default plan({}, async () => { return 1; });" },
    grant: {
      parent: bot.grant,
      subAgent: { name: "Helper", key: rig.keys("helper").publicKey },
      terms: rig.terms({}, { depth: 0 }),
    },
  };
  const signed = (kind, claims) =>
    bot.sign(`procura-${kind}+jwt`, {
      jti: kind,
      grant: bot.grant,
      model: bot.model,
      ...claimsOf[kind],
      ...claims,
    });

  /** Carries a request out as a gateway would that takes no notice of the claim. */
  function force(kind, dryRun) {
    const { gateway } = rig;
    const compact = signed(kind, { dryRun });
    const audience = () => ({ signers: gateway.peek().agents, time: gateway.now() });
    const request = authenticate(gateway.crypto, compact, `procura-${kind}+jwt`, audience);
    const verb = { intent: propose, batch: proposeBatch, plan: submitPlan, grant: delegateGrant }[kind];
    return verb({ ...request, gateway, compact, isDryRun: false });
  }
  return { ...rig, bot, post, signed, force, size: () => rig.gateway.read(({ size }) => size) };
}

test("an envelope signed as a dry run is only decided, however it is sent, and leaves its jti unused", async () => {
  const { post, signed, size, bot } = await served();
  const before = await size();
  const dry = signed("intent", { dryRun: true });
  for (const query of ["", "?dryRun=1", "?dryRun=0"]) {
    expect(await post(`intents${query}`, dry)).toEqual({
      status: "authorized",
      reasons: [expect.objectContaining({ code: "within_authority" })],
    });
  }
  expect((await bot.send(dry)).code).toBe("signed_as_dry_run");
  for (const dryRun of ["true", 1, 0, null])
    expect(await post("intents", signed("intent", { dryRun }))).toMatchObject({
      status: 422,
      field: "dryRun",
    });
  expect(await size()).toBe(before);
  expect((await post("intents", signed("intent", { dryRun: false }))).status).toBe("executed");
});

test("what the SDK sends for a dry run does not execute when it is sent again without the query", async () => {
  const { enrol, post, size } = await served();
  const sent = [];
  const recording = (address, init) => (sent.push(init.body), fetch(address, init));
  const agent = new Agent((await enrol("sdk")).file, { fetch: recording });
  const before = await size();
  const answer = await agent.dryRun(pay("10.00 EUR"));
  expect([await post("intents", sent[0]), await size()]).toEqual([answer, before]);
});

test("asking for a dry run in the query alone does nothing, on any route", async () => {
  const { post, signed, size, bot } = await served();
  const held = await bot.pay("900.00 EUR");
  const before = await size();
  expect((await post("intents?dryRun=1", signed("intent"))).code).toBe("dry_run_unsigned");
  const answers = [
    ...["dryrun=1", "dryRun", "dryRun=maybe", "dryRun=1&dryRun=0"].map((query) =>
      post(`intents?${query}`, signed("intent")),
    ),
    post("batches?dryRun=1", signed("batch")),
    post("plans?dryRun=1", signed("plan")),
    post("grants?dryRun=1", signed("grant")),
    post(`intents/${held.id}/cancel?dryRun=1`),
  ];
  for (const answer of await Promise.all(answers)) expect(answer.code).toBe("invalid_query");
  expect(await size()).toBe(before);
});

test("every other request with the claim is refused", async () => {
  const { post, signed, size, bot } = await served();
  const held = await bot.pay("900.00 EUR");
  const before = await size();
  const dry = { dryRun: true };
  const answers = [
    await post("batches", signed("batch", dry)),
    await post("plans", signed("plan", dry)),
    await post("grants", signed("grant", dry)),
    await post(`intents/${held.id}/cancel`, undefined, dry),
  ];
  expect(answers.map(({ code }) => code)).toEqual(Array(4).fill("signed_as_dry_run"));
  expect(await size()).toBe(before);
});

test.each(["intent", "batch", "plan"])("a log that acts on a dry run's %s is invalid", async (kind) => {
  const { gateway, force, size } = await served();
  const index = await size();
  orThrow(await force(kind, true));
  expect(await verifyText(gateway, await bundleOf(gateway))).toMatchObject({
    verdict: "invalid",
    findings: [{ index, code: "signed_as_dry_run" }],
  });
});

test("the rules themselves refuse a delegation that is signed as a dry run", async () => {
  expect((await (await served()).force("grant", true)).code).toBe("signed_as_dry_run");
});

test("version 1 ignored the claim, whatever its value, and what it logged stays valid", async () => {
  const { gateway, force, post, signed } = await served({ rules: 1 });
  expect((await post("intents", signed("intent", { dryRun: true }))).id).toBeUndefined();
  for (const [kind, dryRun] of Object.entries({ intent: "yes", batch: true, plan: true, grant: true }))
    orThrow(await force(kind, dryRun));
  await upgradeRealm(gateway);
  await expectVerified(gateway);
});
