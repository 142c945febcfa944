import { expect, test } from "vitest";
import { payStandingOrders } from "../../adapters/connectors/sandbox-standing-orders";
import { newSalt } from "../../adapters/keys/salt";
import { addPerson } from "../../demo/set-up";
import { addDays } from "../../kernel/calendar/day";
import { attach } from "../../kernel/crypto/attachment";
import { canonical } from "../../kernel/crypto/canonical";
import { currentOperation } from "../../kernel/lookup";
import { orThrow } from "../../kernel/refusal";
import { stopSubject } from "../../kernel/stops/stop";
import { serveLocally } from "../../sdk/testing/served";
import { describeDatabases } from "../../testing/databases";
import { DAY_MS, limit } from "../../testing/rig";
import { expectVerified } from "../../testing/verified";
import { brief, debit, openBankRig } from "../bank/testing/bank-rig";
import { effectsOfChange } from "../changes/effects";
import { upgradeRealm } from "../realm/upgrade";
import { previewStop } from "../stops/preview-stop";
import { stop } from "../stops/stop";
import { listStandingOrders } from "./list-standing-orders";

const OPENING = 100_000_000n;
const few = [{ windows: [{ count: 10 }] }];

/** The agent `renter` makes orders of 10.00 EUR a week, four times from today. */
async function withOrders(options) {
  const rig = await openBankRig(options);
  const { gateway, cast } = rig;
  const unattended = limit(100, { seconds: 86_400, total: 1000 });
  const terms = rig.terms({ operation: "standingOrders.create", choices: { every: "any" }, unattended });
  terms.permissions.push({
    operation: "standingOrders.cancel",
    accounts: "any",
    limits: few,
    unattended: few,
  });
  const renter = await rig.agent("renter", terms);
  const each = { from: "main", payee: "acme", amount: "10.00 EUR", every: "week", payments: 4 };
  return {
    ...rig,
    renter,
    orderTerms: terms,
    async create(more) {
      const params = { ...each, startOn: rig.today(), reference: newSalt(), ...more };
      return (await renter.propose({ operation: "standingOrders.create", params })).id;
    },
    cancel: async (order, agent = renter) =>
      brief(await agent.propose({ operation: "standingOrders.cancel", params: { from: "main", order } })),
    async stop(person, id) {
      const caller = cast.caller(person);
      const { items, claim } = orThrow(await previewStop(gateway, caller, { intents: [id] }));
      const note = { salt: newSalt(), text: "Lease ended" };
      const subject = stopSubject(gateway.crypto, items, attach(gateway.crypto, note.salt, note.text).digest);
      return stop(gateway, caller, { items, note, signature: cast.sign(person, { ...claim, subject }) });
    },
    list: async (person = "cleo") => orThrow(await listStandingOrders(gateway, cast.caller(person))).items,
    async paidAfter(days) {
      await payStandingOrders(gateway.store, gateway.id, rig.clock.now + days * DAY_MS);
      return OPENING - (await rig.balance());
    },
  };
}

describeDatabases("a standing order in the sandbox", (dialect) => {
  test.each([1, 2])("made under rules version %i pays no more once one approver stops it", async (rules) => {
    const rig = await withOrders({ dialect, rules });
    const [stopped, other] = [await rig.create(), await rig.create({ amount: "1.00 EUR" })];
    await upgradeRealm(rig.gateway);
    expect(await rig.paidAfter(7)).toBe(2200n);
    expect(await rig.stop("cleo", stopped)).toMatchObject({ intents: 0, standingOrders: 1 });
    expect(await rig.paidAfter(100)).toBe(2400n);
    expect(await rig.list()).toMatchObject([
      { id: other, status: "running", mayStop: true },
      {
        status: "cancelled",
        stop: { by: "Cleo Placeholder", note: "Lease ended" },
        progress: { paid: 2 },
        mayStop: false,
      },
    ]);
    expect((await rig.stop("ada", stopped)).code).toBe("nothing_to_stop");
    await expectVerified(rig.gateway);
  });
});

test("an approver who could not have decided an order cannot stop it, and an admin can during a freeze", async () => {
  const rig = await withOrders();
  const id = await rig.create();
  await addPerson(rig.cast, "eve", { name: "Eve Outside" }, ["approver"], ["treasury"]);
  expect((await rig.stop("eve", id)).code).toBe("not_eligible");
  expect([await rig.list("eve"), await rig.list("finn")].flat()).toMatchObject(
    Array(2).fill({ mayStop: false }),
  );
  orThrow(
    await rig.cast.change({ kind: "freeze.set", scope: { of: "realm" }, reason: "Drill" }, [], ["ada"]),
  );
  orThrow(await rig.stop("ada", id));
  expect(await rig.paidAfter(100)).toBe(1000n);
});

test("an order that is stopped while its connector has it ends as soon as it exists", async () => {
  const sandbox = { deduplicates: false, execute: async () => ({ status: "unknown" }) };
  const rig = await withOrders({ connectors: { sandbox } });
  const id = await rig.create();
  expect(await rig.stop("cleo", id)).toMatchObject({ inFlight: 1 });
  orThrow(await rig.gateway.submit({ command: { kind: "intent.settle", intent: id, status: "executed" } }));
  expect(await rig.list()).toMatchObject([{ status: "cancelled", stop: { note: "Lease ended" } }]);
  await expectVerified(rig.gateway);
});

test("an agent cancels its own order, once, and learns nothing of another's", async () => {
  const rig = await withOrders();
  const id = await rig.create();
  const unknown = ["denied", "no_standing_order"];
  expect(await rig.cancel(id, await rig.agent("other", rig.orderTerms))).toEqual(unknown);
  expect(await rig.cancel("f".repeat(32))).toEqual(unknown);
  expect(await rig.cancel("rent")).toEqual(["invalid_params"]);
  expect(await rig.cancel(id)).toEqual(["executed", "within_authority"]);
  expect(await rig.cancel(id)).toEqual(unknown);
  expect(await rig.paidAfter(100)).toBe(1000n);
  expect(await rig.list()).toMatchObject([{ status: "cancelled", stop: undefined }]);
  await expectVerified(rig.gateway);
});

test("a stop does not pass for a cancellation at a real bank, nor does the sandbox's", async () => {
  const rig = await withOrders({ calendar: { timeZone: "UTC", weekend: [] } });
  // No payment file can carry a standing order, so this bank takes them over HTTP.
  const url = await serveLocally((_request, response) => response.writeHead(201).end());
  orThrow(await rig.cast.change({ kind: "connector.set", connector: { type: "http", id: "orders", url } }));
  async function pointAtBank(name) {
    const http = { method: "POST", path: "/orders", body: { id: "${intent.id}" }, executed: [201] };
    const operation = { ...currentOperation(rig.gateway.peek(), name).definition, connector: "orders", http };
    orThrow(await rig.cast.change({ kind: "operation.define", operation }));
  }
  await pointAtBank("standingOrders.create");
  const id = await rig.create();
  expect(await previewStop(rig.gateway, rig.cast.caller("cleo"), { intents: [id] })).toMatchObject({
    stops: { standingOrders: 0 },
    atBank: { standingOrders: 1, totals: ["40.00 EUR"] },
  });
  orThrow(await rig.stop("cleo", id));
  expect(await rig.cancel(id)).toEqual(["denied", "record_other_money"]);
  expect(await rig.list()).toMatchObject([{ status: "stopped", connector: "orders" }]);

  const debited = rig.statement([debit("10.00 EUR", { endToEndId: id })]);
  await rig.deliver(debited);
  await rig.deliver(debited.replaceAll(rig.today(), addDays(rig.today(), 7)));
  expect(await rig.outcomes()).toEqual(["matched", "debited_after_stop"]);
  await pointAtBank("standingOrders.cancel");
  expect(await rig.cancel(id)).toEqual(["executed", "within_authority"]);
  expect(await rig.list()).toMatchObject([{ status: "cancelled" }]);
  await expectVerified(rig.gateway);
});

test("a change shows the orders that it leaves running, and the list goes on saying so", async () => {
  const rig = await withOrders();
  const { gateway, cast } = rig;
  const [acme, globex] = [await rig.create(), await rig.create({ payee: "globex" })];
  async function running(change) {
    const { keepsRunning } = orThrow(await effectsOfChange(gateway, cast.caller("ada"), canonical(change)));
    return keepsRunning.items.map(({ id }) => id);
  }
  const { accountSince, accountChanged, changedBy, ...payee } = gateway.peek().payees.get("acme");
  const setAcme = (more) => ({ kind: "payees.set", payees: [{ ...payee, ...more }] });
  const revoke = { kind: "grant.revoke", grant: rig.renter.grant };
  for (const change of [revoke, { kind: "agent.suspend", id: "renter", reason: "Drill" }])
    expect(await running(change)).toEqual([acme, globex]);
  for (const more of [{ blocked: true }, { details: "a".repeat(64), account: "a".repeat(32) }])
    expect(await running(setAcme(more))).toEqual([acme]);
  expect(await running({ kind: "grant.revoke", grant: rig.bot.grant })).toEqual([]);

  orThrow(await rig.stop("ada", globex));
  expect(await running(revoke)).toEqual([acme]);
  orThrow(await cast.change(revoke));
  expect(await rig.list()).toMatchObject([{ warnings: [] }, { warnings: ["revoked"] }]);
  await rig.advance(23 * DAY_MS);
  expect(await rig.list()).toEqual([]);
});
