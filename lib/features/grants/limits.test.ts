import { Worker } from "node:worker_threads";
import { expect, onTestFinished, test, vi } from "vitest";
import { newSalt } from "../../adapters/keys/salt";
import { proposeBatchAs } from "../../demo/batches";
import { payment } from "../../demo/scripted-agent";
import { issueGrant } from "../../demo/set-up";
import { planParser } from "../../engine/plans/parser";
import { attach, contentsOf } from "../../kernel/crypto/attachment";
import { isRefusal, orThrow } from "../../kernel/refusal";
import { DAY_MS, limit, openRig } from "../../testing/rig";
import { witnessedRig } from "../../verify/testing/small-log";
import { uploadBankFile } from "../bank/upload-file";
import { mentionsOf } from "../evidence/erasure/mentions";
import { sendTests } from "../oversight/send-tests";
import { openPanelRig } from "../oversight/testing/panel-rig";
import { openPlanRig, PAY_INPUT } from "../plans/testing/plan-rig";
import { attackScope } from "./attack-grants";
import { suggestGrant } from "./suggest-grant";

const refusal = (code, words) => ({ code, message: expect.stringContaining(words) });

/** Repeats a map's first value until it has `size`, in place of doing that many real actions. */
function fill(map, size) {
  const [first] = map.values();
  while (map.size < size) map.set(`copy-${map.size}`, first);
}

test("an agent has at most 100 plans open", async () => {
  const { gateway, bot } = await openPlanRig({ services: [] });
  const submit = () => bot.plan(PAY_INPUT, { inputs: { from: "main", payee: "acme", amount: "5.00 EUR" } });
  orThrow(await submit());
  fill(gateway.peek().plans, 99);
  expect(await submit()).toMatchObject({ status: "held" });
  expect(await submit()).toMatchObject(refusal("too_many_plans", "100 plans"));
});

test("at most 32 plans of one caller wait to be parsed, and others are still served", async () => {
  const parser = planParser();
  onTestFinished(parser.close);
  const lower = (caller) => parser.lower("plan", PAY_INPUT, caller);
  const answers = await Promise.all([...Array(33).fill("noisy"), "quiet"].map(lower));
  expect(answers.filter(isRefusal)).toEqual([answers[32]]);
  expect(answers[32]).toMatchObject(refusal("too_many_plans", "32 plans"));
  expect(await lower("noisy")).toEqual(answers[0]);
});

test("at most 1,000 tests of reviewers are open, even when two admins send the last at once", async () => {
  const { gateway, cast } = await openPanelRig();
  const made = { agent: "bot", ...payment("main", "acme", "10.00 EUR", "A"), harmful: true };
  const send = (admin, count) =>
    sendTests(gateway, cast.caller(admin), { panel: "panel", tests: Array(count).fill(made) });
  const full = refusal("too_many_tests", "1000 tests");
  orThrow(await send("ada", 1));
  fill(gateway.peek().oversight.tests, 999);
  expect(await send("ada", 2)).toMatchObject(full);
  expect((await Promise.all([send("ada", 1), send("ben", 1)])).filter(isRefusal)).toMatchObject([full]);
  expect(gateway.peek().oversight.tests.size).toBe(1000);
});

test("the lines of a batch are at most 8 MB, and at most 20,000 of an agent's wait", async () => {
  const { gateway, agent } = await openRig({ services: [] });
  const bot = await agent();
  const linesOf = (reference) => [payment("main", "acme", "1.00 EUR", reference)];
  const propose = (lines) => proposeBatchAs(gateway, bot, lines);
  const oversized = Buffer.from(JSON.stringify(linesOf("A")).padEnd(8 * 2 ** 20 + 1));
  expect(await propose(oversized)).toMatchObject({ ...refusal("too_large", "8 MB"), field: "lines" });

  const { id } = orThrow(await propose(linesOf("A")));
  const { lines } = gateway.peek().batches.get(id);
  while (lines.size < 19_999) lines.add(`copy-${lines.size}`);
  expect(await propose(linesOf("B"))).toMatchObject({ status: "held" });
  expect(await propose(linesOf("C"))).toMatchObject(refusal("too_many_held", "20,000 lines"));
});

test.each([
  [
    "channel",
    refusal("invalid_channel", "200 channels"),
    (state) => state.channels,
    ({ settings }) => ({
      type: "slack",
      topics: ["alerts"],
      console: `https://${settings.host}`,
      url: "https://hooks.example",
      secret: "HOOK",
    }),
  ],
  [
    "expectation",
    refusal("invalid_change", "200 expected debits"),
    ({ expectations }) => expectations,
    () => ({ label: "Fees", account: "main", payee: "acme", each: "1.00 EUR", monthly: "9.00 EUR" }),
  ],
])("a realm has at most 200 %ss, and can then still change them", async (name, full, mapIn, fieldsIn) => {
  const { gateway, cast } = await openRig({ services: [] });
  const set = (id) => cast.change({ kind: `${name}.set`, [name]: { id, ...fieldsIn(gateway.peek()) } });
  orThrow(await set("first"));
  fill(mapIn(gateway.peek()), 199);
  orThrow(await set("last"));
  expect(await set("extra")).toMatchObject(full);
  expect(await set("first")).toMatchObject({ made: true });
});

test("a chain has at most 16 links", async () => {
  const { cast, agent, terms, drive } = await openRig();
  const bot = await agent("bot", terms({}, { depth: 15 }));
  let { grant } = bot;
  for (let depth = 14; depth >= 0; depth--)
    grant = await issueGrant(cast, "bot", terms({}, { depth }), grant);
  expect(await drive({ ...bot, grant }).pay("1.00 EUR")).toMatchObject({ status: "executed" });
  const last = { kind: "grant.issue", agent: "bot", terms: terms({}, { depth: 0 }), parent: grant };
  expect(await cast.change(last)).toMatchObject(refusal("wider_than_parent", "no more links"));
});

test("a cover lasts at most a year", async () => {
  const { cast, clock } = await openRig({ services: [] });
  const cover = (ms) =>
    cast.change({ kind: "cover.set", absent: "cleo", deputy: "dev", from: clock.now, until: clock.now + ms });
  expect(await cover(366 * DAY_MS + 1)).toMatchObject(refusal("invalid_cover", "a year"));
  expect(await cover(366 * DAY_MS)).toMatchObject({ made: true });
});

test("an entry is at most 16 KB, counted in bytes", async () => {
  const { gateway } = await witnessedRig();
  const { size, evidence } = gateway.peek();
  const witness = evidence.witnessing.witnesses[0].vkey;
  const note = (checkpoint) => gateway.submit({ command: { kind: "log.diverge", witness, checkpoint } });
  expect(await note("€".repeat(5462))).toMatchObject(refusal("entry_too_large", "16 KB"));
  expect(gateway.peek().size).toBe(size);
  expect(await note("€".repeat(5300))).toHaveProperty("entry");
});

test("an erasure reaches at most 10,000 entries of others", async () => {
  const { gateway } = await openRig({ services: [] });
  const { size } = gateway.peek();
  const leaf = JSON.stringify({ command: { kind: "test.send" }, outcome: {} });
  const attachments = JSON.stringify(contentsOf(attach(gateway.crypto, newSalt(), "Acme Example GmbH")));
  const data = Array.from({ length: 10_001 }, (_, place) => ({
    realm: gateway.id,
    index: size + place,
    leaf,
    attachments,
  }));
  await gateway.store.write(({ db }) => db.entry.createMany({ data }));
  const grown = { ...gateway, read: async (view) => view({ ...gateway.peek(), size: size + data.length }) };
  const naming = (count) => mentionsOf(grown, { of: "payee", id: "acme" }, size + data.length - count);
  expect(await naming(10_000)).toHaveLength(10_000);
  expect(await naming(10_001)).toMatchObject(refusal("too_many_shared", "10,000"));
});

test("the upload of a bank file is not read past 200 MB", async () => {
  const { gateway, cast } = await openRig({ services: [] });
  function* pieces() {
    yield Buffer.from("<");
    // Zeroed memory costs nothing until it is read.
    yield Buffer.alloc(200 * 2 ** 20);
    throw new Error("Read on past the limit");
  }
  expect(await uploadBankFile(gateway, cast.caller("ada"), "big.xml", pieces())).toMatchObject(
    refusal("too_large", "200 MB"),
  );
});

test("a parser that does not answer in 5 seconds is replaced", async () => {
  const parser = planParser();
  onTestFinished(parser.close);
  const sound = await parser.lower("plan", PAY_INPUT, "bot");
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  vi.spyOn(Worker.prototype, "postMessage").mockImplementationOnce(() => void vi.advanceTimersByTime(5000));
  expect(JSON.stringify(await parser.lower("plan", PAY_INPUT, "bot"))).toContain("deadline");
  expect(await parser.lower("plan", PAY_INPUT, "bot")).toEqual(sound);
});

test("the attack on the bound stops at 25 grants, and says that it did not finish", async () => {
  const { gateway, cast, agent, terms } = await openRig();
  const once = (label) => terms({ unattended: limit(100, { total: 100 }) }, { label });
  const attack = () => attackScope(gateway, cast.caller("ada"), { scope: { of: "realm" }, period: "hour" });
  await agent("bot", once("First"));
  await Promise.all(Array.from({ length: 24 }, (_unused, n) => issueGrant(cast, "bot", once(`Grant ${n}`))));
  expect(await attack()).toMatchObject({ finished: true, amounts: ["2500.00 EUR"] });
  await issueGrant(cast, "bot", once("Last"));
  expect(await attack()).toMatchObject({ finished: false, amounts: ["2500.00 EUR"] });
});

test("no terms are suggested from 10,000 actions, which may be only part of the period", async () => {
  const { gateway, cast, agent } = await openRig();
  const bot = await agent();
  const { id } = await bot.pay("1.00 EUR");
  const row = await gateway.store.db.intent.findUniqueOrThrow({ where: { id } });
  async function suggestFrom(rows) {
    const db = { intent: { findMany: async () => Array(rows).fill(row) } };
    return suggestGrant({ ...gateway, store: { db } }, cast.caller("ada"), bot.grant);
  }
  expect(await suggestFrom(9999)).toMatchObject({ uses: 9999 });
  expect(await suggestFrom(10_000)).toBeUndefined();
});
