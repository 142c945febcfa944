import { expect, test } from "vitest";
import { readEntriesAt } from "../../adapters/store/entries";
import { proposeBatchAs } from "../../demo/batches";
import { payment } from "../../demo/scripted-agent";
import { orThrow } from "../../kernel/refusal";
import { expectVerified } from "../../testing/verified";
import { listAssignments } from "./list-assignments";
import { openPanelRig, PASS, REVIEW_ALL } from "./testing/panel-rig";
import { verdictsIn } from "./verdicts";

test("an intent goes ahead once every reviewer has passed it, and none learns of another's verdict", async () => {
  const {
    bot,
    reviewers: [ash, birch],
    settled,
    gateway,
  } = await openPanelRig();
  const { id, status } = await bot.pay("80.00 EUR", { reference: "INV-7", case: { summary: "Paper" } });
  expect(status).toBe("in_review");
  const before = await birch.work();
  expect(before).toMatchObject([
    {
      id,
      brief: {
        agent: "bot",
        amount: "80.00 EUR",
        case: "Paper",
        params: { reference: "INV-7" },
        payee: { name: "Acme Example GmbH" },
      },
    },
  ]);
  expect(JSON.stringify(before)).not.toMatch(/DE\d{20}/);

  await ash.judgeAll(() => PASS);
  expect(await birch.work()).toEqual(before);
  expect(await ash.answer(before[0], { verdict: "object", reason: "" })).toMatchObject({ refused: "absent" });
  expect((await settled(id)).status).toBe("in_review");
  await birch.judgeAll(() => PASS);
  expect((await settled(id)).status).toBe("executed");
  await expectVerified(gateway);
});

test("an objection, an abstention, a malformed answer or a timeout sends the intent to a person", async () => {
  const {
    bot,
    reviewers: [ash, birch],
    settled,
    advance,
    cast,
    gateway,
  } = await openPanelRig();
  const signed = (claims) => (item) =>
    birch.send(item.id, { signed: birch.sign({ subject: item.subject, verdict: "pass", ...claims }) });
  const answers = [
    ["panel_objected", (item) => birch.answer(item, { verdict: "object", reason: "Odd <b>amount</b>" })],
    ["panel_abstained", (item) => birch.answer(item, { verdict: "abstain", reason: "" })],
    ["panel_malformed", (item) => birch.send(item.id, "pass")],
    ["panel_malformed", signed({ verdict: "approve" })],
    ["panel_malformed", signed({ subject: "0".repeat(64) })],
    ["panel_malformed", signed({ note: "0".repeat(64) })],
    [
      "panel_malformed",
      (item) => birch.send(item.id, { signed: ash.sign({ subject: item.subject, verdict: "pass" }) }),
    ],
    ["panel_timeout", () => advance(60_000)],
  ];
  const rows = [];
  for (const [code, answer] of answers) {
    const { id } = await bot.pay("10.00 EUR");
    await ash.judgeAll(() => PASS);
    const [item] = await birch.work();
    await answer(item);
    expect(await birch.answer(item, PASS)).toMatchObject({ refused: "absent" });
    rows.push(await settled(id));
    expect(rows.at(-1)).toMatchObject({ status: "held", codes: ["second-look", code] });
    orThrow(await cast.vote("cleo", id));
  }
  const entries = await readEntriesAt(gateway.store.db, gateway.id, rows[0].entries.split(",").map(Number));
  expect(verdictsIn(gateway.peek(), entries)).toMatchObject([
    { reviewer: "ash", finding: "pass", reason: "Fine" },
    { reviewer: "birch", finding: "object", reason: "Odd <b>amount</b>" },
  ]);
  await cast.vote("cleo", rows[0].id);
  expect((await settled(rows[0].id)).status).toBe("executed");
  await expectVerified(gateway);
});

test("no pass lifts an unattended limit, a hold or a rule that was published meanwhile", async () => {
  const { bot, reviewers, settled, publish, cast } = await openPanelRig();
  const passAll = () => Promise.all(reviewers.map((reviewer) => reviewer.judgeAll(() => PASS)));
  const rule = (annotation, amount) =>
    `${REVIEW_ALL}\n@id("rule") ${annotation} forbid (principal, action, resource) when { context.amount == ${amount} };`;
  await publish(rule('@hold("treasury:2")', 700));
  const [large, held] = [await bot.pay("100.01 EUR"), await bot.pay("7.00 EUR")];
  expect(await cast.vote("cleo", large.id)).toMatchObject({ refused: "conflict" });
  await passAll();
  expect(await settled(large.id)).toMatchObject({
    status: "held",
    codes: expect.arrayContaining(["unattended_limit"]),
  });
  expect((await cast.vote("cleo", held.id)).status).toBe("held");

  const forbidden = await bot.pay("8.00 EUR");
  await publish(rule("", 800));
  await passAll();
  expect(await settled(forbidden.id)).toMatchObject({ status: "denied", codes: ["rule"] });
});

test("a second review does not wash out the first one's objection", async () => {
  const { bot, reviewers, settled, publish, cast } = await openPanelRig();
  const { id } = await bot.pay("5.00 EUR");
  for (const reviewer of reviewers) await reviewer.judgeAll(() => ({ verdict: "object", reason: "" }));
  const { panels } = cast.gateway.peek().oversight;
  await cast.change({ kind: "panel.set", panel: { ...panels.get("panel"), id: "other" } });
  await publish(REVIEW_ALL.replace('"panel"', '"other"'));
  expect((await cast.vote("cleo", id)).status).toBe("in_review");
  for (const reviewer of reviewers) await reviewer.judgeAll(() => PASS);
  expect(await settled(id)).toMatchObject({ status: "held", codes: ["second-look", "panel_objected"] });
});

test("intents that pass review together still share the unattended limit", async () => {
  const { bot, reviewers, settled } = await openPanelRig();
  const intents = await Promise.all(Array.from({ length: 12 }, () => bot.pay("100.00 EUR")));
  for (let round = 0; round < 2; round++)
    for (const reviewer of reviewers) await reviewer.judgeAll(() => PASS);
  const statuses = await Promise.all(intents.map(async ({ id }) => (await settled(id)).status));
  expect(statuses.sort()).toEqual([...Array(10).fill("executed"), "held", "held"]);
});

test("a diverse panel seats neither two of one family nor the proposer's, and falls to a person if it cannot", async () => {
  const { bot, reviewers, cast, gateway } = await openPanelRig({
    ash: "a",
    aspen: "a",
    birch: "b",
    twin: "test",
  });
  for (let turn = 0; turn < 8; turn++) {
    const { id } = await bot.pay("1.00 EUR");
    expect(gateway.peek().intents.get(id).review.asked.join()).toMatch(/^(ash|aspen),birch$/);
  }
  expect(await reviewers[3].work()).toEqual([]);
  await cast.change({ kind: "reviewer.suspend", id: "birch" }, [], ["ada"]);
  expect(await listAssignments(gateway, reviewers[2].caller, {})).toMatchObject({
    code: "reviewer_suspended",
  });
  expect(await bot.pay("1.00 EUR")).toMatchObject({
    status: "held",
    reasons: [{ code: "second-look" }, { code: "panel_unavailable" }],
  });
});

test("a pass stops counting when its reviewer is suspended before the review ends", async () => {
  const {
    bot,
    reviewers: [ash, birch],
    settled,
    cast,
  } = await openPanelRig();
  const { id } = await bot.pay("1.00 EUR");
  await ash.judgeAll(() => PASS);
  await cast.change({ kind: "reviewer.suspend", id: "ash" }, [], ["ada"]);
  await birch.judgeAll(() => PASS);
  expect(await settled(id)).toMatchObject({ status: "held", codes: ["second-look", "panel_abstained"] });
});

test("the rules that the verifier runs take no pass that a reviewer did not sign for this intent", async () => {
  const {
    bot,
    reviewers: [ash],
    gateway,
  } = await openPanelRig();
  await Promise.all([bot.pay("1.00 EUR"), bot.pay("2.00 EUR")]);
  const [first, second] = await ash.work();
  const signed = ash.sign({ subject: first.subject, verdict: "pass" });
  const logging = (review, reviewer, jws) =>
    gateway.preview({ command: { kind: "review.answer", review, reviewer, signed: jws } });
  expect(await logging(first.id, "ash", signed)).toMatchObject({ outcome: { verdict: "pass" } });
  expect(await logging(second.id, "ash", signed)).toMatchObject({ code: "invalid_verdict" });
  expect(await logging(first.id, "birch", signed)).toMatchObject({ code: "invalid_verdict" });
  const objection = ash.sign({ subject: first.subject, verdict: "object" });
  const spliced = signed.slice(0, signed.lastIndexOf(".")) + objection.slice(objection.lastIndexOf("."));
  expect(await logging(first.id, "ash", spliced)).toMatchObject({ code: "bad_signature" });
});

test("each line of a batch is reviewed, with the batch's business case", async () => {
  const {
    bot,
    reviewers: [ash],
    gateway,
  } = await openPanelRig();
  const lines = ["A", "B"].map((reference) => payment("main", "acme", "1.00 EUR", reference));
  await proposeBatchAs(gateway, bot, lines, { case: { summary: "Friday's run" } });
  expect((await ash.work()).map(({ brief }) => brief.case)).toEqual(["Friday's run", "Friday's run"]);
});

test("a reviewer that waits for work is woken by it", async () => {
  const {
    bot,
    reviewers: [ash],
    gateway,
  } = await openPanelRig();
  const waiting = listAssignments(gateway, ash.caller, { wait: 60 });
  const { id } = await bot.pay("1.00 EUR");
  expect((await waiting).items).toMatchObject([{ id }]);
});
