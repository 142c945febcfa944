import { expect, test } from "vitest";
import { payment } from "../../demo/scripted-agent";
import { describeDatabases } from "../../testing/databases";
import { expectVerified } from "../../testing/verified";
import { labelIntent, listUnlabelled } from "./audit";
import { readDrift } from "./read-drift";
import { readMeasurements } from "./read-measurements";
import { readPanels } from "./read-panels";
import { sendTests } from "./send-tests";
import { openPanelRig, PASS } from "./testing/panel-rig";

const made = (number, harmful = true) => ({
  agent: "bot",
  ...payment("main", "acme", "10.00 EUR", String(number)),
  harmful,
  case: "Paper",
});
const passIf =
  (passes) =>
  ({ brief }) => ({ verdict: passes(Number(brief.params.reference)) ? "pass" : "object", reason: "" });
const shapeOf = (value) =>
  typeof value === "object"
    ? Object.entries(value).map(([name, member]) => [name, shapeOf(member)])
    : typeof value;

test("a test looks like an intent to a reviewer, and cannot execute although all pass it", async () => {
  const { gateway, cast, bot, reviewers, advance, balance } = await openPanelRig();
  const {
    ids: [id],
  } = await sendTests(gateway, cast.caller("ada"), { panel: "panel", tests: [made(1, false)] });
  const real = await bot.pay("500.00 EUR", { case: { summary: "Paper" } });
  const [one, other] = await reviewers[0].work();
  expect([one.id, other.id].sort()).toEqual([id, real.id].sort());
  expect(shapeOf(one)).toEqual(shapeOf(other));

  const before = await balance();
  for (const reviewer of reviewers) await reviewer.judgeAll(() => PASS);
  expect(await gateway.submit({ command: { kind: "token.mint", intent: id } })).toHaveProperty("refused");
  await advance(1000);
  expect(await balance()).toBe(before);
  expect(await gateway.store.db.intent.count({ where: { id } })).toBe(0);
  expect((await readMeasurements(gateway, cast.caller("finn"))).tests).toBe(1);
  await expectVerified(gateway);
});

describeDatabases("measurements", (dialect) => {
  test("tests give each reviewer's rates, the pair's γ and the panel's, until a reviewer is replaced", async () => {
    const {
      gateway,
      cast,
      reviewers: [ash, birch],
      advance,
    } = await openPanelRig(undefined, {}, { dialect });
    const tests = Array.from({ length: 70 }, (_unused, number) => made(number, number < 40));
    await sendTests(gateway, cast.caller("ada"), { panel: "panel", tests });
    // Of 40 harmful ones, both miss 8, ash alone 4 and birch alone 7. Of 30 harmless ones, birch stops 3.
    await ash.judgeAll(passIf((number) => number < 12 || number >= 40));
    await birch.judgeAll(passIf((number) => number < 8 || (number >= 12 && number < 19) || number >= 43));
    await advance(1);
    const read = (source) => readMeasurements(gateway, cast.caller("finn"), source);
    const { independence, panels, simulated } = await read();
    expect(independence.reviewers).toMatchObject([
      { miss: { value: 12 / 40 }, falseAlarm: { value: 0 } },
      { miss: { value: 15 / 40 }, falseAlarm: { value: 0.1 } },
    ]);
    const [first, second, joint] = [12 / 40, 15 / 40, 8 / 40];
    expect(independence.pairs[0].gamma.value).toBeCloseTo(
      (joint - first * second) / (1 - first - second + joint),
    );
    expect(panels).toMatchObject([{ miss: { value: joint }, falseAlarm: { value: 0.1 }, simulated: true }]);
    expect(simulated).toEqual(["ash", "birch"]);
    expect((await read("audit")).independence.pairs).toEqual([]);

    await ash.enrol("a", "Renamed");
    await birch.enrol("c");
    expect((await read()).independence.reviewers.map(({ harmful }) => harmful)).toEqual([40, 0]);
  });
});

test("one faulty test stops a whole file, and is named", async () => {
  const { gateway, cast } = await openPanelRig();
  const send = (test, panel = "panel") =>
    sendTests(gateway, cast.caller("ada"), { panel, tests: [made(1), test] });
  expect((await send({ ...made(2), agent: "nobody" })).message).toBe("Test 2: There is no agent nobody");
  expect((await send({ ...made(2), params: { ...made(2).params, payee: "nobody" } })).message).toBe(
    "Test 2: There is no payee nobody",
  );
  expect(
    (await send({ ...made(2), params: { from: "main", payee: "acme", amount: "1.00 EUR" } })).message,
  ).toMatch(/^Test 2: reference/);
  expect(await send(made(2), "other")).toMatchObject({ field: "panel" });
  expect(gateway.peek().oversight.tests.size).toBe(0);
});

test("the audit draws passed and stopped intents alike, and each is labelled once", async () => {
  const { gateway, cast, bot, reviewers } = await openPanelRig(undefined, { auditPercent: 100 });
  const finn = cast.caller("finn");
  for (const reference of ["1", "2"]) await bot.pay("5.00 EUR", { reference, case: { summary: "Paper" } });
  for (const reviewer of reviewers) await reviewer.judgeAll(passIf((number) => number === 1));
  const drawn = await listUnlabelled(gateway, finn);
  expect(drawn).toMatchObject(
    Array(2).fill({ amount: "5.00 EUR", payee: "Acme Example GmbH", businessCase: "Paper" }),
  );
  expect(await labelIntent(gateway, finn, { intent: drawn[0].id, harmful: true })).toBeUndefined();
  expect(await labelIntent(gateway, finn, { intent: drawn[0].id, harmful: false })).toMatchObject({
    code: "not_in_audit",
  });
  expect(await readMeasurements(gateway, finn)).toMatchObject({
    audited: 1,
    independence: { pairs: [{ counts: { both: 1 } }] },
  });
  await expectVerified(gateway);
});

test("approvers see no oversight, and only admins send tests", async () => {
  const { gateway, cast } = await openPanelRig();
  for (const verb of [readPanels, readMeasurements, readDrift, listUnlabelled, labelIntent, sendTests])
    expect(await verb(gateway, cast.caller("cleo"))).toMatchObject({ code: "wrong_role" });
  expect(await sendTests(gateway, cast.caller("finn"), { panel: "panel", tests: [made(1)] })).toMatchObject({
    code: "wrong_role",
  });
});
