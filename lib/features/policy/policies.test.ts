import { expect, test } from "vitest";
import { proposeBatchAs, voteOnBatchAs } from "../../demo/batches";
import { payment } from "../../demo/scripted-agent";
import { setPayees, sampleAccount } from "../../demo/set-up";
import { lineIdOf } from "../../kernel/batches/request";
import { orThrow } from "../../kernel/refusal";
import { describeDatabases } from "../../testing/databases";
import { limit, openRig, PERMIT_ALL } from "../../testing/rig";
import { expectVerified } from "../../testing/verified";
import { storeDocument } from "../intents/documents/store-document";
import { termsOf } from "../payees/terms-of";
import { attributesFor, ruleText } from "./form";
import { sentenceOf } from "./describe";
import { knownFacts } from "./known-facts";
import { zoneNamed } from "./realm-calendar";
import { templatesFor } from "./templates";
import { vocabularyOf } from "./vocabulary";

const HOUR_MS = 3_600_000;
const FRIDAY_NOON = Date.parse("2027-03-26T11:00:00Z");
const DECLARED = {
  agent: { department: ["support", "finance"] },
  payee: { kyc: ["verified", "pending"] },
  account: { centre: ["ops"] },
};
const gist = ({ status, reasons }) => [status, ...reasons.map(({ code }) => code)].join(" ");
const PAID = "executed within_authority";

/** A realm under one of the console's templates, with an agent that no limit holds. */
async function under(id, { dialect, before } = {}) {
  const rig = await openRig({ dialect, start: FRIDAY_NOON });
  const change = async (made) => orThrow(await rig.cast.change(made));
  const limits = [...limit(500_000), { currency: "USD", each: "500000.00 USD", windows: [] }];
  const unattended = limits.map((one) => ({ ...one, windows: [{ seconds: 86_400, count: 100 }] }));
  const bot = await rig.agent("bot", rig.terms({ limits, unattended }));
  await change({ kind: "attributes.set", attributes: DECLARED });
  if (before) await change(before);
  const vocabulary = vocabularyOf(rig.gateway.peek());
  const { form } = templatesFor(vocabulary).find((template) => template.form.id === id) ?? {};
  if (form)
    await rig.publish(
      PERMIT_ALL + ruleText({ ...form, reason: sentenceOf(form, attributesFor([], vocabulary)) }),
    );
  const update = (more) => {
    const { name, owner, key, models } = rig.gateway.peek().agents.get("bot");
    return rig.cast.change({ kind: "agent.update", id: "bot", name, owner, key, models, ...more });
  };
  return { ...rig, bot, change, update, pay: async (...args) => gist(await bot.pay(...args)) };
}

test("an amount's equivalent needs two people, one with no rate is held, and the base currency stays", async () => {
  const rates = { kind: "rates.set", base: "EUR", rates: { USD: "0.5" } };
  const { pay, change, cast } = await under("two-people", { before: rates });
  expect(await pay("50000.00 EUR")).toBe(PAID);
  expect(await pay("100000.01 USD")).toBe("held two-people");
  expect(await pay("100000.00 USD")).not.toMatch(/^held/);
  await change({ ...rates, rates: {} });
  expect(await pay("1.00 USD")).toBe("held two-people no_rate");
  expect(await cast.change({ ...rates, base: "JPY" })).toMatchObject({ code: "breaks_policy" });
});

test("office hours follow the realm's clocks through their change, and its closing days", async () => {
  const calendar = { ...zoneNamed("Europe/Berlin"), weekend: ["sat", "sun"], holidays: ["2027-03-29"] };
  const { pay, clock, cast } = await under("office-hours", { before: { kind: "calendar.set", calendar } });
  for (const [time, outcome] of [
    ["2027-03-26T16:59:00Z", PAID],
    ["2027-03-26T17:00:00Z", "held office-hours"],
    ["2027-03-27T11:00:00Z", "held office-hours"],
    ["2027-03-29T11:00:00Z", "held office-hours"],
    ["2027-03-30T05:59:00Z", "held office-hours"],
    ["2027-03-30T06:00:00Z", PAID],
    ["2027-03-30T16:00:00Z", "held office-hours"],
  ]) {
    clock.now = Date.parse(time);
    expect([time, await pay("1.00 EUR")]).toEqual([time, outcome]);
  }
  for (const wrong of [{ timeZone: "Asia/Tokyo" }, { timeZone: "Berlin" }])
    expect(await cast.change({ kind: "calendar.set", calendar: { ...calendar, ...wrong } })).toMatchObject({
      field: "calendar.timeZone",
    });
});

test("an agent's attribute counts from the moment that it changes, and survives an update that omits it", async () => {
  const { pay, update, cast } = await under("may-not-pay");
  expect(await pay("1.00 EUR")).toBe(PAID);
  expect(await update({ attributes: { department: "suport" } })).toMatchObject({ code: "invalid_attribute" });
  expect(await update({ attributes: { tier: 1 } })).toMatchObject({ code: "invalid_attribute" });
  orThrow(await update({ attributes: { department: "support" } }));
  orThrow(await update({ name: "Renamed" }));
  expect(await pay("1.00 EUR")).toBe("denied may-not-pay");
  const declare = (agent) => cast.change({ kind: "attributes.set", attributes: { ...DECLARED, agent } });
  expect(await declare({})).toMatchObject({ code: "breaks_policy" });
  expect(await declare({ department: "integer" })).toMatchObject({ code: "invalid_attribute" });
  orThrow(await update({ attributes: {} }));
  expect(await pay("1.00 EUR")).toBe(PAID);
});

test("a payee with no KYC status is not verified, and trying an action reads the real payee", async () => {
  const { pay, change, gateway, cast } = await under("unverified-payee");
  expect(await pay("1.00 EUR")).toBe("held unverified-payee");
  await change({
    kind: "payees.set",
    payees: [{ ...termsOf(gateway.peek().payees.get("acme")), attributes: { kyc: "verified" } }],
  });
  expect(await pay("7.00 EUR")).toBe(PAID);
  await setPayees(cast, [{ id: "acme", name: "Acme Example GmbH", account: sampleAccount(9) }]);
  const names = { agent: "bot", operation: "payments.send", payee: "acme", currency: "EUR" };
  expect(await knownFacts(gateway, cast.caller("finn"), names)).toMatchObject({
    payee: { payments: 1, median: "7.00 EUR", detailsChanged: true, detailsAgeDays: 0 },
    attributes: { payee: { kyc: "verified" } },
  });
  expect(await knownFacts(gateway, cast.caller("cleo"), names)).toMatchObject({ code: "wrong_role" });
});

test("an account's attribute routes what is paid from it", async () => {
  const { pay, change, gateway } = await under("cost-centre");
  expect(await pay("1.00 EUR")).toBe(PAID);
  const { id, details, currency } = gateway.peek().accounts.get("main");
  await change({ kind: "account.set", id, details, currency, attributes: { centre: "ops" } });
  expect(await pay("1.00 EUR")).toBe("held cost-centre");
});

test("three times the median is held, and the first payment has nothing to be held against", async () => {
  const { pay } = await under("unusual-amount");
  for (const euros of [100, 10, 20]) await pay(`${euros}.00 EUR`);
  expect(await pay("60.01 EUR")).toBe("held unusual-amount");
  expect(await pay("900.00 EUR", { payee: "globex" })).toBe(PAID);
});

test("a large amount needs words and a document that was really uploaded", async () => {
  const { pay, bot, gateway } = await under("needs-a-case");
  const { digest } = orThrow(
    await storeDocument(gateway, { realm: gateway.id, agent: "bot" }, [Buffer.from("An invoice")]),
  );
  expect(await pay("10000.00 EUR")).toBe(PAID);
  for (const given of [undefined, { summary: "Rent" }, { summary: " . ", documents: [digest] }])
    expect(await pay("10000.01 EUR", { case: given })).toBe("denied needs-a-case");
  expect(
    await bot.pay("10000.01 EUR", { case: { summary: "Rent", documents: ["0".repeat(64)] } }),
  ).toMatchObject({ code: "document_unknown" });
  expect(await pay("10000.01 EUR", { case: { summary: "Rent", documents: [digest] } })).toBe(PAID);
  await expectVerified(gateway);
});

test("a delay runs from the last approval, outlasts the time to approve, and can be stopped", async () => {
  const { bot, cast, advance, settled, publish, gateway } = await under("cooling-off");
  const [goes, stopped] = [await bot.pay("25000.01 EUR"), await bot.pay("26000.00 EUR")];
  expect(gist(goes)).toBe("scheduled cooling-off");
  orThrow(await cast.stop("cleo", { intents: [stopped.id] }));
  await advance(2 * HOUR_MS - 1000);
  expect((await settled(goes.id)).status).toBe("scheduled");
  await advance(1000);
  expect(await settled(goes.id)).toMatchObject({ status: "executed", codes: ["within_authority"] });
  expect((await settled(stopped.id)).status).toBe("cancelled");

  await publish(
    `${PERMIT_ALL} @id("slow") @hold("treasury") @delay("2h") forbid (principal, action, resource);`,
  );
  const { id } = await bot.pay("5.00 EUR");
  await advance(gateway.peek().settings.approvalSeconds * 1000 - HOUR_MS);
  orThrow(await cast.vote("cleo", id, "approve"));
  await advance(2 * HOUR_MS - 1000);
  expect((await settled(id)).status).toBe("scheduled");
  await advance(1000);
  expect((await settled(id)).status).toBe("executed");
  await expectVerified(gateway);
});

test("a batch has one business case, and all of it waits if its total is delayed", async () => {
  const { bot, gateway, cast, advance, settled, publish } = await under("");
  await publish(`${PERMIT_ALL}
    @id("why") forbid (principal, action, resource) unless { context.case.present };
    @id("slow") @delay("2h") forbid (principal, action, resource) when { context.inEuros > 10000 };`);
  const lines = ["A-1", "B-2"].map((reference) => payment("main", "acme", "60.00 EUR", reference));
  const { id } = orThrow(await proposeBatchAs(gateway, bot, lines, { case: { summary: "The weekly run" } }));
  const statuses = () =>
    Promise.all([1, 2].map(async (line) => (await settled(lineIdOf(gateway.crypto, id, line))).status));
  await advance(3 * HOUR_MS);
  orThrow(await voteOnBatchAs(cast, "cleo", id));
  await advance(2 * HOUR_MS - 1000);
  expect(await statuses()).toEqual(["scheduled", "scheduled"]);
  await advance(1000);
  expect(await statuses()).toEqual(["executed", "executed"]);
  await expectVerified(gateway);
});

test("a batch's delay runs from the vote that releases it, though that adds no approval", async () => {
  const { bot, gateway, cast, advance, settled, publish } = await under("");
  await publish(`${PERMIT_ALL}
    @id("two") @hold("treasury:2") forbid (principal, action, resource) when { context.inEuros > 10000 };
    @id("slow") @delay("2h") forbid (principal, action, resource);`);
  const lines = ["A-1", "B-2"].map((reference) => payment("main", "acme", "60.00 EUR", reference));
  const { id } = orThrow(await proposeBatchAs(gateway, bot, lines));
  const [kept, stopped] = [1, 2].map((line) => lineIdOf(gateway.crypto, id, line));
  orThrow(await voteOnBatchAs(cast, "cleo", id));
  orThrow(await cast.stop("cleo", { intents: [stopped] }));
  await advance(3 * HOUR_MS);
  expect((await settled(kept)).status).toBe("held");
  orThrow(await voteOnBatchAs(cast, "cleo", id));
  await advance(2 * HOUR_MS - 1000);
  expect((await settled(kept)).status).toBe("scheduled");
  await advance(1000);
  expect((await settled(kept)).status).toBe("executed");
  await expectVerified(gateway);
});

describeDatabases("a breaker", (dialect) => {
  test("trips once however two replicas race, and counts afresh after", async () => {
    const { bot, update, open, pay, gateway, change, cast, publish, advance } = await under("", { dialect });
    orThrow(await update({ breaker: { seconds: 3600, denials: 5, rejections: 2 } }));
    await pay("600000.00 EUR");
    await advance(HOUR_MS);
    const agents = [bot, bot.via(await open())];
    const answers = await Promise.all(
      Array.from({ length: 8 }, (_, at) => agents[at % 2].pay("600000.00 EUR")),
    );
    expect(answers.map(gist).sort()).toEqual([
      ...Array(3).fill("denied agent_frozen"),
      ...Array(5).fill("denied limit_exceeded"),
    ]);
    expect(await gateway.store.db.entry.count({ where: { leaf: { contains: '"tripped":"bot"' } } })).toBe(1);

    await change({ kind: "freeze.lift", scope: { of: "agent", id: "bot" } });
    expect(await pay("600000.00 EUR")).toBe("denied limit_exceeded");
    await publish(`${PERMIT_ALL} @id("look") @hold("approvers") forbid (principal, action, resource);`);
    for (let round = 0; round < 2; round++)
      orThrow(await cast.vote("cleo", (await bot.pay("1.00 EUR")).id, "reject", "No"));
    expect(await pay("1.00 EUR")).toBe("denied agent_frozen");
    await expectVerified(gateway);
  });
});
