import { expect, onTestFinished, test, vi } from "vitest";
import { payment } from "../../demo/scripted-agent";
import { calendarSchema } from "../../kernel/calendar/calendar";
import { currentOperation } from "../../kernel/lookup";
import { orThrow } from "../../kernel/refusal";
import { DAY_MS, openRig } from "../../testing/rig";
import { openBankRig } from "../bank/testing/bank-rig";
import { termsOf } from "../payees/terms-of";
import { listFreezes } from "../people/freezes";
import { draftChange } from "./drafts";
import { effectsOfChange } from "./effects";

const idsOf = ({ items }) => items.map(({ id }) => id);
const REALM = { of: "realm" };

async function effectsOf({ gateway, cast }, change, person = "ada") {
  const { text } = orThrow(await draftChange(gateway, cast.caller("ada"), change));
  return effectsOfChange(gateway, cast.caller(person), text);
}

test.each([
  ["a suspension", () => ({ kind: "agent.suspend", id: "bot" })],
  ["a revocation", ({ bot }) => ({ kind: "grant.revoke", grant: bot.grant })],
  [
    "narrower terms",
    ({ bot, terms }) => ({ kind: "grant.renew", grant: bot.grant, terms: terms({ payees: ["globex"] }) }),
  ],
  [
    "a new key",
    ({ keys }) => ({
      kind: "agent.update",
      id: "bot",
      name: "bot",
      owner: "ada",
      key: keys("new").publicKey,
      models: [],
    }),
  ],
])("%s is shown to cancel what it then cancels, and trying it changes nothing", async (_name, changeIn) => {
  const rig = await openRig();
  const [bot, other] = [await rig.agent(), await rig.agent("other")];
  const [small, large, spared] = [
    await bot.pay("200.00 EUR"),
    await bot.pay("900.00 EUR"),
    await other.pay("300.00 EUR"),
  ];
  const change = changeIn({ ...rig, bot });
  const before = structuredClone(rig.gateway.peek());

  const { cancels, releases, freezesRealm } = await effectsOf(rig, change);
  expect(cancels).toMatchObject({
    intents: 2,
    totals: ["1100.00 EUR"],
    items: [{ title: "Acme Example GmbH" }, {}],
  });
  expect([idsOf(cancels), idsOf(releases), freezesRealm]).toEqual([[large.id, small.id], [], false]);
  expect(rig.gateway.peek()).toEqual(before);

  orThrow(await rig.cast.change(change));
  await rig.advance(1000);
  const rows = await Promise.all([small, large, spared].map(({ id }) => rig.settled(id)));
  expect(rows.map(({ status }) => status)).toEqual(["cancelled", "cancelled", "held"]);
});

test("suspending one of two admins is shown to freeze the realm, to those who may know", async () => {
  const rig = await openRig();
  const suspend = (id, reader) => effectsOf(rig, { kind: "person.suspend", id }, reader);
  expect((await suspend("ben")).freezesRealm).toBe(true);
  expect((await suspend("dev", "finn")).freezesRealm).toBe(false);
  expect((await suspend("dev", "cleo")).code).toBe("wrong_role");
  expect((await effectsOfChange(rig.gateway, rig.cast.caller("ada"), { kind: "freeze.set" })).refused).toBe(
    "invalid",
  );
});

test("lifting a freeze shows its signed list, and is shown as refused once more would go", async () => {
  const rig = await openRig();
  const { gateway, cast } = rig;
  const bot = await rig.agent();
  const [first, second] = [await bot.pay("200.00 EUR"), await bot.pay("300.00 EUR")];
  orThrow(await cast.change({ kind: "freeze.set", scope: REALM }));
  orThrow(await cast.vote("cleo", first.id));
  const { text } = orThrow(
    await draftChange(gateway, cast.caller("ada"), { kind: "freeze.lift", scope: REALM }),
  );
  const seenByBen = () => effectsOfChange(gateway, cast.caller("ben"), text);
  expect((await seenByBen()).releases).toMatchObject({ totals: ["200.00 EUR"], items: [{ id: first.id }] });
  orThrow(await cast.vote("cleo", second.id));
  expect((await seenByBen()).code).toBe("release_changed");
});

test("a call that the bank has not answered is shown as in flight, before a freeze and during it", async () => {
  let answer;
  const execute = () => new Promise((resolve) => (answer = resolve));
  const rig = await openRig({ connectors: { sandbox: { deduplicates: false, execute } } });
  onTestFinished(() => answer({ status: "executed" }));
  const bot = await rig.agent();
  await bot.pay("200.00 EUR");
  void bot.pay("50.00 EUR");
  await vi.waitFor(() => expect(answer).toBeDefined(), 20_000);

  const freeze = { kind: "freeze.set", scope: { of: "agent", id: "bot" }, reason: "Odd payments" };
  const [inFlight, waiting] = [
    { intents: 1, totals: ["50.00 EUR"] },
    { intents: 1, totals: ["200.00 EUR"] },
  ];
  expect(await effectsOf(rig, freeze)).toMatchObject({ inFlight, pauses: waiting, cancels: { intents: 0 } });
  orThrow(await rig.cast.change(freeze));
  expect(await listFreezes(rig.gateway, rig.cast.caller("cleo"))).toMatchObject([
    { reason: "Odd payments", inFlight, waiting },
  ]);
});

test("vouching for screening is shown to release what waits for nothing else", async () => {
  const rig = await openRig();
  const { gateway, cast } = rig;
  orThrow(await cast.change({ kind: "checks.set" }));
  const calendar = calendarSchema.parse({ timeZone: "Europe/Berlin" });
  const connector = { type: "iso20022", id: "files", version: "pain.001.001.09", calendar };
  orThrow(await cast.change({ kind: "connector.set", connector }));
  const [{ definition }, operation] = [currentOperation(gateway.peek(), "payments.send"), "payments.file"];
  orThrow(
    await cast.change({
      kind: "operation.define",
      operation: { ...definition, name: operation, connector: "files" },
    }),
  );
  const bot = await rig.agent("bot", rig.terms({ operation }));
  const pay = (amount) => bot.propose({ ...payment("main", "acme", amount, amount), operation });
  const [small] = [await pay("50.00 EUR"), await pay("500.00 EUR")];
  expect(idsOf((await effectsOf(rig, { kind: "checks.set" })).releases)).toEqual([]);
  expect(idsOf((await effectsOf(rig, { kind: "checks.set", screenedElsewhere: true })).releases)).toEqual([
    small.id,
  ]);
});

test("whoever drafts the very change that another admin has signed is told that theirs is the last signature", async () => {
  const rig = await openRig();
  const freeze = { kind: "freeze.set", scope: REALM };
  expect((await effectsOf(rig, freeze)).isLast).toBe(true);
  orThrow(await rig.cast.change(freeze));
  const lift = { kind: "freeze.lift", scope: REALM };
  const isLastFor = () =>
    Promise.all(["ada", "ben"].map(async (admin) => (await effectsOf(rig, lift, admin)).isLast));
  expect(await isLastFor()).toEqual([false, false]);
  orThrow(await rig.cast.signDraft("ada", await draftChange(rig.gateway, rig.cast.caller("ada"), lift)));
  expect(await isLastFor()).toEqual([false, true]);
});

test("a holiday, a block and new groups are each shown to cancel a scheduled payment", async () => {
  const calendar = { timeZone: "UTC", weekend: [] };
  const rig = await openBankRig({ calendar });
  const executeOn = new Date(rig.clock.now + 3 * DAY_MS).toISOString().slice(0, 10);
  const { id } = await rig.act("send", { ...payment("main", "acme", "1.00 EUR", "A").params, executeOn });
  const state = rig.gateway.peek();
  const { proposal, grant } = state.intents.get(id);
  const connector = state.connectors.get(
    currentOperation(state, proposal.action.operation).definition.connector,
  );
  const { terms } = state.grants.get(grant);
  const permissions = terms.permissions.map((one) => ({
    ...one,
    ...(one.payees && { payees: [], payeeGroups: ["suppliers"] }),
  }));
  orThrow(await rig.cast.change({ kind: "grant.renew", grant, terms: { ...terms, permissions } }));
  const acme = (more) => ({
    kind: "payees.set",
    payees: [{ ...termsOf(state.payees.get("acme")), ...more }],
  });
  const changes = [
    {
      kind: "connector.set",
      connector: { ...connector, calendar: { ...connector.calendar, holidays: [executeOn] } },
    },
    acme({ blocked: true }),
    acme({ groups: ["staff"] }),
  ];
  for (const change of changes) expect(idsOf((await effectsOf(rig, change)).cancels)).toEqual([id]);
  expect(idsOf((await effectsOf(rig, acme({ verification: "bank_letter" }))).cancels)).toEqual([]);
});
