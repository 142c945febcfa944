import { expect, test, vi } from "vitest";
import { readHead } from "../adapters/store/entries";
import { payment } from "../demo/scripted-agent";
import { KNOWN_INTENT } from "../kernel/intents/propose-intent";
import { emptyRealmLog } from "../kernel/realm-log";
import { describeDatabases } from "../testing/databases";
import { failingAt } from "../testing/faults";
import { limit, openRig } from "../testing/rig";
import { expectVerified } from "../testing/verified";
import * as build from "./build-digest";
import { catchUp } from "./catch-up";
import { snapshotsOf } from "./snapshots";

const paid = (rig) => rig.gateway.store.db.sandboxTransfer.count({ where: { debit: "main", refusal: null } });

describeDatabases("the sequencer", (dialect) => {
  test("one envelope sent 50 times at once, and again after a restart, is one payment", async () => {
    const rig = await openRig({ dialect });
    const bot = await rig.agent();
    const action = payment("main", "acme", "80.00 EUR", "INV-1");
    const envelope = bot.envelope(action, { jti: "once" });
    const answers = await Promise.all(Array.from({ length: 50 }, () => bot.send(envelope)));
    const restarted = bot.via(await rig.open());
    answers.push(await restarted.propose(payment("main", "acme", "80 EUR", "INV-1"), { jti: "once" }));
    expect(new Set(answers.map(({ id, status }) => `${id} ${status}`))).toEqual(
      new Set([`${answers[0].id} executed`]),
    );

    const before = await readHead(rig.gateway.store.db, "main");
    expect(
      await restarted.propose(payment("main", "acme", "81.00 EUR", "INV-1"), { jti: "once" }),
    ).toMatchObject({ refused: "conflict" });
    expect(await readHead(rig.gateway.store.db, "main")).toEqual(before);
    expect(await paid(rig)).toBe(1);
  });

  test("the same invoice under fresh keys is held as a duplicate, even within one commit", async () => {
    const rig = await openRig({ dialect });
    const [bot, other] = [await rig.agent(), await rig.agent("other")];
    const answers = await Promise.all([
      bot.pay("5.00 EUR", { reference: "INV-7" }),
      other.pay("6.00 EUR", { reference: "inv 7." }),
    ]);
    expect(answers.map(({ reasons }) => reasons[0].code)).toEqual(["within_authority", "duplicate"]);
  });

  for (const kind of ["lost", "reported failed"]) {
    test.each([
      [1, "decision"],
      [2, "bank's transfer"],
      [3, "settlement"],
    ])(`write %i, the %s, is ${kind}: a retry pays once`, async (nth) => {
      const rig = await openRig({ dialect });
      const fault = { kind, nth: 0 };
      const bot = (await rig.agent()).via(await rig.open(failingAt(fault)));
      const envelope = bot.envelope(payment("main", "acme", "80.00 EUR", "INV-1"));
      fault.nth = nth;
      const first = await bot.send(envelope);
      expect(fault.nth).toBeLessThanOrEqual(0);
      expect(first.code ?? first.status).toMatch([/commit_failed/, /unknown/, /execut(ed|ing)/][nth - 1]);
      rig.clock.now += 5000;
      await vi.waitFor(async () => expect((await bot.send(envelope)).status).toBe("executed"), {
        timeout: 20_000,
      });
      expect(await paid(rig)).toBe(1);
    });
  }

  test("a token that an HSM signed badly is not spent until it has been signed well", async () => {
    const rig = await openRig({ dialect });
    const enrolled = await rig.agent();
    let signed = 0;
    const gateway = await rig.open((dependencies) => {
      const find = (key) => {
        const signer = dependencies.keyring.find(key);
        const sign = (message) => signer.sign(++signed === 1 ? "something else" : message);
        return key.x === rig.gateway.peek().tokenKeys[0].key.x ? { publicKey: key, sign } : signer;
      };
      return { ...dependencies, keyring: { ...dependencies.keyring, find } };
    });
    const bot = enrolled.via(gateway);
    const answers = await Promise.all([bot.pay("1.00 EUR"), bot.pay("2.00 EUR"), bot.pay("3.00 EUR")]);
    expect(answers.filter(({ status }) => status === "executed").length).toBeGreaterThanOrEqual(2);
    // What was badly signed stays authorized, until a dispatcher signs it well.
    await vi.waitFor(async () => expect(await paid(rig)).toBe(3), { timeout: 20_000 });
    await expectVerified(rig.gateway);
  });

  test("starts from a signed snapshot and the tail, and ignores one that was edited or is another build's", async () => {
    const rig = await openRig({ dialect });
    const { gateway } = rig;
    const bot = await rig.agent("bot", rig.terms({ unattended: limit(100, { count: 2 }) }));
    await bot.pay("1.00 EUR");
    const realmLog = emptyRealmLog();
    await catchUp(gateway, gateway.store.db, "main", realmLog, await readHead(gateway.store.db, "main"));
    await snapshotsOf(gateway, "main").save(realmLog);
    await bot.pay("1.00 EUR");
    expect((await snapshotsOf(gateway, "main").load()).state.size).toBe(realmLog.state.size);
    expect((await bot.via(await rig.open()).pay("1.00 EUR")).status).toBe("held");

    vi.spyOn(build, "buildDigest").mockReturnValueOnce("another build");
    expect((await snapshotsOf(gateway, "main").load()).state.size).toBe(0);

    const { content } = await gateway.store.db.snapshot.findFirstOrThrow();
    content[100] ^= 1;
    await gateway.store.write(({ db }) => db.snapshot.updateMany({ data: { content } }));
    expect((await snapshotsOf(gateway, "main").load()).state.size).toBe(0);
  });

  test("snapshots a large state on another thread, as it was when asked, and not from an edited log", async () => {
    const rig = await openRig({ dialect, services: [], settings: { maxHeldPerAgent: 2000 } });
    const { gateway } = rig;
    const bot = await rig.agent();
    const snapshots = snapshotsOf(gateway, "main");
    const realmLog = emptyRealmLog();
    const follow = async () =>
      catchUp(gateway, gateway.store.db, "main", realmLog, await readHead(gateway.store.db, "main"));
    await follow();
    await snapshots.save(realmLog);
    await Promise.all(Array.from({ length: 1000 }, () => bot.pay("500.00 EUR")));
    await follow();
    const asked = structuredClone(realmLog.state);
    await bot.pay("500.00 EUR");
    await Promise.all([snapshots.save(realmLog), follow()]);
    expect(structuredClone((await snapshots.load()).state)).toEqual(asked);

    const where = { realm: "main", index: asked.size };
    const { leaf } = await gateway.store.db.entry.findFirstOrThrow({ where });
    const data = { leaf: leaf.replace("500.00", "5.00") };
    await gateway.store.write(({ db }) => db.entry.updateMany({ where, data }));
    await expect(snapshots.save(realmLog)).rejects.toThrow("edited or damaged");
  });

  test("refuses to open a log whose rows were edited", async () => {
    const rig = await openRig({ dialect });
    const { store } = rig.gateway;
    await rig.agent();
    const edit = (column, from, to) =>
      store.write(({ db }) =>
        db.$executeRawUnsafe(`UPDATE "Entry" SET "${column}" = REPLACE("${column}", '${from}', '${to}')`),
      );
    await edit("objects", "10000.00 EUR", "99999.00 EUR");
    await expect(rig.open()).rejects.toThrow("does not match its digest");
    await edit("objects", "99999.00 EUR", "10000.00 EUR");
    await edit("leaf", '"ada","ben"', '"ada","ada"');
    await expect(rig.open()).rejects.toThrow("does not match its signed checkpoint");
  });
});

test("one round of the timers expires more intents than it looks at in one go", async () => {
  const rig = await openRig({ settings: { maxHeldPerAgent: 600 } });
  const bot = await rig.agent();
  await Promise.all(Array.from({ length: 600 }, () => bot.pay("500.00 EUR")));
  expect(rig.gateway.peek().intents.size).toBe(600);
  await rig.advance(rig.gateway.peek().settings.approvalSeconds * 1000);
  expect(await rig.gateway.store.db.intent.count({ where: { status: "expired" } })).toBe(600);
});

test("proposals are shed beyond 1,024 of one agent and 4,096 in all, until the queue has drained", async () => {
  const rig = await openRig({ services: [] });
  const { gateway } = rig;
  const submit = vi.spyOn(gateway, "submit");
  const proposals = [];
  for (const id of ["a", "b", "c", "d", "e", "f"]) {
    await (await rig.agent(id)).pay("500.00 EUR");
    proposals.push(submit.mock.calls.findLast(([{ command }]) => command.kind === "intent.propose")[0]);
  }
  submit.mockRestore();
  const flood = (proposal, length) => Array.from({ length }, () => gateway.submit(proposal));
  const shed = async (answers) =>
    (await Promise.all(answers)).map(({ code }) => code).filter((code) => code !== KNOWN_INTENT);

  expect(await shed(flood(proposals[0], 1025))).toEqual(["too_many_at_once"]);
  const crowd = proposals.flatMap((proposal, position) => flood(proposal, position < 4 ? 1024 : 1));
  expect(await shed(crowd)).toEqual(["overloaded", "overloaded"]);
  expect(await shed(flood(proposals[0], 1))).toEqual([]);
});

test("a freeze is logged among the closings that a suspension leads to, and the suspension waits for them all", async () => {
  const rig = await openRig({ services: [], settings: { maxHeldPerAgent: 1000 } });
  const { gateway, cast } = rig;
  const bot = await rig.agent();
  await Promise.all(Array.from({ length: 1000 }, () => bot.pay("500.00 EUR")));
  const firstCommit = new Promise((resolve) => gateway.onCommit(resolve));
  const suspending = cast.change({ kind: "agent.suspend", id: "bot" });
  await firstCommit;
  const frozen = await cast.change({ kind: "freeze.set", scope: { of: "realm" }, reason: "A test" });
  expect(await suspending).toMatchObject({ made: true });
  expect(gateway.peek().intents.size).toBe(0);
  expect(frozen.index).toBeLessThan(gateway.peek().size - 128);
});
