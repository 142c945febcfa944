import { expect, test, vi } from "vitest";
import { softwareSigner } from "../../adapters/keys/software-key";
import { proposeBatchAs, voteOnBatchAs } from "../../demo/batches";
import { payment } from "../../demo/scripted-agent";
import { addPerson } from "../../demo/set-up";
import { DAY_MS } from "../../kernel/calendar/day";
import { orThrow } from "../../kernel/refusal";
import { describeDatabases } from "../../testing/databases";
import { openRig, PERMIT_ALL } from "../../testing/rig";
import { expectVerified } from "../../testing/verified";
import { readBatch } from "../batches/read-batch";
import { draftChange } from "../changes/drafts";
import { codesOf, openPlanRig, PAY_INPUT, RESERVE_THEN_PAY, stepsOf } from "../plans/testing/plan-rig";
import { draftStop } from "./stop";

const TREASURY = `${PERMIT_ALL}\n@id("big") @hold("treasury:2") forbid (principal, action, resource) when { context.amount > 100000 };`;
const STOPPED = { status: "cancelled", codes: ["stopped"] };
const REALM = { of: "realm" };

function dated(rig, amount, reference) {
  const { operation, params } = payment("main", "acme", amount, reference);
  return {
    operation,
    params: { ...params, executeOn: new Date(rig.clock.now + DAY_MS).toISOString().slice(0, 10) },
  };
}

describeDatabases("a stop", (dialect) => {
  test("ends a scheduled payment, a line of a dated batch and a whole batch, and leaves the rest", async () => {
    const rig = await openRig({ dialect });
    const { cast, gateway } = rig;
    const bot = await rig.agent();
    const alone = await bot.propose(dated(rig, "1.00 EUR", "A"));
    const batchOf = (...lines) =>
      proposeBatchAs(
        gateway,
        bot,
        lines.map((line) => dated(rig, ...line)),
      );
    const [first, second] = [
      await batchOf(["2.00 EUR", "B"], ["4.00 EUR", "C"]),
      await batchOf(["8.00 EUR", "D"], ["16.00 EUR", "E"]),
    ];
    for (const { id } of [first, second]) orThrow(await voteOnBatchAs(cast, "cleo", id));
    const line = [...gateway.peek().intents.values()].find(({ provenance }) => provenance.group === first.id)
      .proposal.id;

    const items = { intents: [alone.id, line], batches: [second.id] };
    expect(await draftStop(gateway, cast.caller("dev"), items)).toMatchObject({
      totals: ["27.00 EUR"],
      barred: [],
    });
    expect(await cast.stop("dev", items)).toEqual({ intents: 4, plans: 0, inFlight: 0, barred: 0 });
    expect(await cast.stop("ada", items)).toMatchObject({ code: "nothing_to_stop" });
    await rig.advance(DAY_MS);
    await vi.waitFor(() => expect(gateway.peek().intents.size).toBe(0), 20_000);
    expect(await rig.settled(line)).toMatchObject(STOPPED);
    expect(await rig.balance()).toBe(100_000_000n - 400n);
    await expectVerified(gateway);
  });
});

test("a stop or a rejection takes an admin or somebody in the group that decides, and a stop takes a reason", async () => {
  const rig = await openRig();
  const { cast } = rig;
  await addPerson(cast, "olga", { name: "Olga Outside" }, ["approver"], ["approvers"]);
  await rig.publish(TREASURY);
  const bot = await rig.agent();
  const [big, small] = [await bot.pay("2000.00 EUR"), await bot.pay("200.00 EUR")];
  const batch = await proposeBatchAs(rig.gateway, bot, [payment("main", "globex", "2000.00 EUR", "LINE")]);

  expect((await cast.vote("olga", big.id, "reject", "No")).code).toBe("not_eligible");
  expect((await voteOnBatchAs(cast, "olga", batch.id, { decision: "return", reason: "No" })).code).toBe(
    "not_eligible",
  );
  expect((await cast.stop("olga", { intents: [big.id] })).code).toBe("not_eligible");
  expect((await cast.stop("finn", { intents: [small.id] })).code).toBe("wrong_role");
  expect((await cast.stop("ada", { intents: [small.id] }, " ")).field).toBe("note.text");
  expect(await cast.stop("olga", { intents: [big.id, small.id] })).toMatchObject({ intents: 1, barred: 1 });

  // Somebody who has approved can still change their mind.
  orThrow(await cast.vote("cleo", big.id));
  orThrow(await cast.stop("cleo", { intents: [big.id] }));
  expect((await cast.vote("dev", big.id)).code).toBe("not_held");
  expect(await rig.settled(big.id)).toMatchObject(STOPPED);
  await expectVerified(rig.gateway);
});

test("a stopped plan takes no further step and gives back what it reserved, whether it waits or runs", async () => {
  const rig = await openPlanRig({ euros: [10, 200, 30] });
  const held = await rig.run(PAY_INPUT, { inputs: { from: "main", payee: "acme", amount: "50.00 EUR" } });
  const running = await rig.run(RESERVE_THEN_PAY);
  expect(await rig.cast.stop("cleo", { plans: [held.id, running.id] })).toMatchObject({
    plans: 2,
    intents: 1,
  });
  expect((await rig.cast.voteOnPlan("dev", held.id)).code).toBe("not_held");
  for (const plan of [held, running]) {
    const ended = await rig.ended(plan);
    expect([ended.status, ...codesOf(ended)]).toEqual(["cancelled", "stopped"]);
  }
  expect(await rig.spentEuros()).toBe(10);
  expect(stepsOf(await rig.ended(running)).at(-1)).toBe("invoices.release executed");
  await expectVerified(rig.gateway);
});

test("lifting a freeze releases only what both admins were shown", async () => {
  const rig = await openRig();
  const { cast, gateway } = rig;
  const bot = await rig.agent();
  const [first, second, third] = [
    await bot.pay("200.00 EUR"),
    await bot.pay("300.00 EUR"),
    await bot.pay("400.00 EUR"),
  ];
  orThrow(await cast.change({ kind: "freeze.set", scope: REALM, reason: "Odd payments" }));
  expect(gateway.peek().freezes.get("realm")).toMatchObject({ by: "ada", reason: "Odd payments" });
  async function proposeLifting() {
    const draft = orThrow(
      await draftChange(gateway, cast.caller("ada"), { kind: "freeze.lift", scope: REALM }),
    );
    orThrow(await cast.signDraft("ada", draft));
    return draft;
  }

  orThrow(await cast.vote("cleo", first.id));
  const early = await proposeLifting();
  expect(JSON.parse(early.text).releases).toEqual([first.id]);
  orThrow(await cast.vote("cleo", second.id));
  expect((await cast.signDraft("ben", early)).code).toBe("release_changed");

  const late = await proposeLifting();
  orThrow(await cast.stop("ben", { intents: [first.id] }));
  orThrow(await cast.signDraft("ben", late));
  const rows = await Promise.all([first, second, third].map(({ id }) => rig.settled(id)));
  expect(rows.map(({ status }) => status)).toEqual(["cancelled", "executed", "held"]);
  await expectVerified(gateway);
});

test("an admin who suspends the last other admin freezes the realm, and cannot lift that alone", async () => {
  const rig = await openRig();
  const { cast } = rig;
  const bot = await rig.agent();
  await addPerson(cast, "carl", { name: "Carl Third" }, ["admin"]);
  const suspend = async (id) =>
    orThrow(await cast.change({ kind: "person.suspend", id, reason: "Left" }, [], ["ada"]));
  for (const id of ["cleo", "dev", "carl"]) await suspend(id);
  expect((await bot.pay("1.00 EUR")).status).toBe("executed");
  await suspend("ben");
  expect((await bot.pay("1.00 EUR")).reasons).toMatchObject([{ code: "realm_frozen" }]);
  expect(await cast.change({ kind: "freeze.lift", scope: REALM }, [], ["ada"])).toMatchObject({
    made: false,
  });
  await expectVerified(rig.gateway);
});

test("replacing an agent's key ends its batches and plans too", async () => {
  const rig = await openPlanRig();
  const { cast, gateway, bot } = rig;
  const batch = await proposeBatchAs(gateway, bot, [dated(rig, "2.00 EUR", "B")]);
  const plan = await rig.run(PAY_INPUT, { inputs: { from: "main", payee: "acme", amount: "50.00 EUR" } });
  const { id, name, owner, models } = gateway.peek().agents.get("bot");
  orThrow(
    await cast.change({ kind: "agent.update", id, name, owner, models, key: softwareSigner().publicKey }),
  );
  expect(orThrow(await readBatch(gateway, { realm: gateway.id, agent: "bot" }, batch.id)).counts).toEqual({
    cancelled: 1,
  });
  expect(codesOf(await rig.ended(plan))).toEqual(["key_replaced"]);
});
