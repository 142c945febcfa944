import { expect, test } from "vitest";
import { readEntry } from "../../adapters/store/entries";
import { sampleAccount, setPayees } from "../../demo/set-up";
import { DEFAULT_WEIGHTS } from "../../kernel/intents/risk-score";
import { describeDatabases } from "../../testing/databases";
import { openRig, PERMIT_ALL } from "../../testing/rig";
import { expectVerified } from "../../testing/verified";
import { backTest } from "./back-test";
import { joinBackTests } from "./back-test-summary";
import { listPolicyVersions, readPolicy, readPolicyVersion } from "./read-policy";
import { STARTER_POLICY } from "./starter";

const rule = (annotation, condition) =>
  `${PERMIT_ALL}\n@id("rule") ${annotation} forbid (principal, action, resource) when { ${condition} };`;
const above50 = (annotation) => rule(annotation, "context.amount > 5000");
const amounts = ({ rows }) => rows.map(({ amount }) => amount);

test("a policy is published only if its saved cases pass", async () => {
  const { cast, gateway } = await openRig();
  const params = { from: "main", payee: "acme", amount: "50.01 EUR" };
  const cases = [
    { name: "Over fifty", agent: "bot", operation: "payments.send", params, expect: "hold", rules: ["rule"] },
  ];
  const publish = (text) => cast.change({ kind: "policy.publish", text, weights: DEFAULT_WEIGHTS, cases });
  expect(await publish(PERMIT_ALL)).toMatchObject({
    code: "case_failed",
    message: expect.stringMatching(/Over fifty.*say allow/),
  });
  expect(await publish(above50('@hold("treasury")').replace('"rule"', '"other"'))).toMatchObject({
    code: "case_failed",
  });
  expect(await publish(above50('@hold("treasury")'))).toMatchObject({ made: true });
  expect((await readPolicy(gateway, cast.caller("finn"))).content.cases).toEqual(cases);
});

test("every version can be read back, by admins and auditors only", async () => {
  const { cast, gateway, publish } = await openRig();
  await publish(above50(""));
  const finn = cast.caller("finn");
  const versions = await listPolicyVersions(gateway, finn);
  expect(versions).toMatchObject([3, 2, 1].map((number) => ({ number, signers: ["ada", "ben"] })));
  const contents = await Promise.all(versions.map(({ entry }) => readPolicyVersion(gateway, finn, entry)));
  expect(contents.map(({ text }) => text)).toEqual([above50(""), PERMIT_ALL, STARTER_POLICY]);
  for (const index of [1, 1e6, NaN])
    expect(await readPolicyVersion(gateway, finn, index)).toMatchObject({ refused: "absent" });
  for (const verb of [readPolicy, listPolicyVersions, readPolicyVersion, backTest]) {
    expect(await verb(gateway, cast.caller("cleo"), 0)).toMatchObject({ code: "wrong_role" });
  }
});

test("a back-test finds what a draft would loosen and tighten, and what a limit decides anyway", async () => {
  const rig = await openRig();
  await rig.publish(above50('@hold("treasury:2")'));
  const bot = await rig.agent();
  for (const amount of ["10.00", "60.00", "500.00", "20000.00"]) await bot.pay(`${amount} EUR`);
  const run = (text) => backTest(rig.gateway, rig.cast.caller("ada"), { text });

  const inverted = await run(rule("", "context.amount <= 5000"));
  expect(inverted).toMatchObject({
    tested: 4,
    looser: { count: 2, totals: ["560.00 EUR"] },
    stricter: { count: 1 },
  });
  expect(inverted.looser.rows).toMatchObject([
    { amount: "500.00 EUR", after: { outcome: "hold", burdens: ["an unattended limit"] } },
    { amount: "60.00 EUR", before: { outcome: "hold" }, after: { outcome: "allow" } },
  ]);
  const counts = async (text) => run(text).then(({ looser, stricter }) => [looser.count, stricter.count]);
  expect(await counts(above50('@hold("treasury:1")'))).toEqual([2, 0]);
  expect(await counts(above50('@hold("treasury|approvers:2")'))).toEqual([2, 0]);
  expect(await counts(above50('@hold("treasury:2 > approvers:1")'))).toEqual([0, 2]);
  expect(await counts(above50('@hold("treasury:2")').replace('"rule"', '"renamed"'))).toEqual([0, 0]);
  expect(await run("forbid (")).toMatchObject({ code: "invalid_policy" });
});

describeDatabases("a back-test", (dialect) => {
  test("sees each payee as it was at the time, and gives the same result in stretches", async () => {
    const rig = await openRig({ dialect });
    const bot = await rig.agent();
    const text = rule("", 'context has payee && context.payee.groups.contains("suppliers")');
    const run = (more = {}) => backTest(rig.gateway, rig.cast.caller("ada"), { text, ...more });
    const regroup = (groups) =>
      setPayees(rig.cast, [{ id: "acme", name: "Acme Example GmbH", account: sampleAccount(2), groups }]);
    await bot.pay("1.00 EUR");
    await regroup([]);
    await bot.pay("2.00 EUR");
    await regroup(["suppliers"]);
    await bot.pay("4.00 EUR");

    const whole = await run();
    expect(whole).toMatchObject({ tested: 3, read: 3, next: undefined, stricter: { totals: ["5.00 EUR"] } });
    expect(amounts(whole.stricter)).toEqual(["4.00 EUR", "1.00 EUR"]);

    const first = await run({ intents: 2 });
    expect(first).toMatchObject({ read: 2, span: { intents: 3, hasEarlier: false } });
    const second = await run({ intents: 2, cursor: first.next });
    expect(second.next).toBeUndefined();
    expect(whole).toMatchObject(joinBackTests(first, second));

    await rig.publish(above50(""));
    expect(await run({ cursor: first.next })).toMatchObject({ code: "policy_changed" });
  });
});

test("a forbid that fails while a permit matches denies, and the log names the rule", async () => {
  const rig = await openRig();
  // The product passes 2^63 from 1,025 minor units on. Where it does not, the rule does not match.
  const overflowing = "context.amount * 9007199254740991 < 0";
  const bot = await rig.agent();
  for (const annotation of ["", '@hold("treasury")', "@flag"]) {
    await rig.publish(rule(annotation, overflowing));
    expect(await bot.pay("10.24 EUR")).toMatchObject({ status: "executed" });
    const balance = await rig.balance();
    const denied = await bot.pay("10.25 EUR");
    expect(denied).toMatchObject({ status: "denied", reasons: [{ code: "policy_error", rule: "rule" }] });
    const { entry } = await rig.settled(denied.id);
    const { leaf } = await readEntry(rig.gateway.store.db, rig.gateway.id, Number(entry));
    expect(JSON.parse(leaf).outcome.grounds).toEqual([{ code: "policy_error", rule: "rule" }]);
    expect(await rig.balance()).toBe(balance);
  }
  await expectVerified(rig.gateway);
});

test("a rule that starts to fail while an intent waits stops it at its approval", async () => {
  const rig = await openRig();
  const held = await (await rig.agent()).pay("500.00 EUR");
  await rig.publish(rule("", "context.amount * 9007199254740991 < 0"));
  await rig.cast.vote("cleo", held.id);
  expect(await rig.settled(held.id)).toMatchObject({ status: "denied", codes: ["policy_error"] });
});

test("rules in shadow are compared on new intents, decide none of them, and leave shadow when published", async () => {
  const rig = await openRig();
  const bot = await rig.agent();
  const ada = rig.cast.caller("ada");
  await bot.pay("70.00 EUR");
  expect(await rig.cast.change({ kind: "policy.shadow", text: above50("") }, [], ["ada"])).toMatchObject({
    made: true,
  });
  expect(await bot.pay("80.00 EUR")).toMatchObject({ status: "executed" });
  const { shadow } = await readPolicy(rig.gateway, ada);
  expect(amounts((await backTest(rig.gateway, ada, shadow)).stricter)).toEqual(["80.00 EUR"]);
  await rig.publish(shadow.text);
  expect((await readPolicy(rig.gateway, ada)).shadow).toBeUndefined();
  expect(await bot.pay("80.00 EUR")).toMatchObject({ status: "denied" });
});
