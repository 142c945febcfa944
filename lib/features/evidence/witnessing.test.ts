import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, test, vi } from "vitest";
import { softwareSigner } from "../../adapters/keys/software-key";
import { openStore } from "../../adapters/store/open-store";
import { startWitness } from "../../adapters/witness/testing/witness";
import { castOf } from "../../demo/cast";
import { logVkeys } from "../../kernel/evidence/log-origin";
import { NO_WITNESSING } from "../../kernel/evidence/witnessing";
import { orThrow } from "../../kernel/refusal";
import { intercepted } from "../../testing/faults";
import { openRig } from "../../testing/rig";
import { bundleOf, verifyText } from "../../testing/verified";
import { codesOf } from "../../verify/testing/small-log";
import { trustOf } from "../../verify/trust";
import { readCosigned } from "./cosigned";
import { readWitnessing } from "./read-witnessing";
import { draftRotation } from "./signing-keys";
import { startWitnessing, witnessRound } from "./witnessing";

const MINUTE_MS = 60_000;

/** A realm under real witnesses on loopback, each of which can be told to fail. */
async function watched({ count = 1, quorum = count } = {}) {
  const rig = await openRig();
  const { gateway, cast, clock } = rig;
  const logs = logVkeys(gateway.crypto, gateway.peek());
  const witnesses = await Promise.all(
    Array.from({ length: count }, () => startWitness({ logs, nowMs: () => clock.now })),
  );
  orThrow(
    await cast.change({
      kind: "witnessing.set",
      ...NO_WITNESSING,
      witnesses: witnesses.map(({ address }) => address),
      quorum,
    }),
  );
  const bot = await rig.agent();
  const pinned = trustOf(gateway.crypto, gateway.peek());
  async function verdict(through = gateway, trust = pinned) {
    await witnessRound(through);
    await witnessRound(through);
    const report = await verifyText(through, await bundleOf(through, await readCosigned(through)), { trust });
    return [report.verdict, ...codesOf(report)];
  }
  const standing = async () => orThrow(await readWitnessing(gateway, cast.caller("finn")));
  return { ...rig, logs, witnesses, bot, pinned, verdict, standing };
}

const failing = () => {
  throw new Error("The disk failed");
};

test("the service collects cosignatures by itself, and a quorum does not wait for the rest", async () => {
  const { gateway, witnesses, bot, standing, verdict } = await watched({ count: 3, quorum: 2 });
  await witnesses[2].stop();
  const service = startWitnessing(gateway);
  await service.ready;
  orThrow(await bot.pay("10.00 EUR"));
  await vi.waitFor(
    async () =>
      expect((await standing()).witnesses.map(({ behind }) => behind > 0)).toEqual([false, false, true]),
    30_000,
  );
  await service.stop();
  expect((await standing()).witnesses[2].fault).toContain("could not be reached");
  expect(await verdict()).toEqual(["valid"]);
});

test("payments go on through a short outage and stop in a long one, which two admins then acknowledge", async () => {
  const { gateway, witnesses, bot, cast, clock, verdict, standing } = await watched();
  const outage = vi.spyOn(witnesses[0].witness.memory, "atomically").mockImplementation(failing);
  expect(await bot.pay("10.00 EUR")).toMatchObject({ status: "executed" });
  clock.now += 14 * MINUTE_MS;
  expect(await witnessRound(gateway)).toBeUndefined();
  expect(await bot.pay("11.00 EUR")).toMatchObject({ status: "executed" });
  clock.now += 2 * MINUTE_MS;
  expect(await bot.pay("12.00 EUR")).toMatchObject({ refused: "unavailable", code: "witnesses_unreachable" });

  outage.mockRestore();
  expect(await verdict()).toEqual(["incomplete", "witnessed_late"]);
  expect(await bot.pay("12.00 EUR")).toMatchObject({ status: "executed" });
  const [late] = (await standing()).outages;
  orThrow(await cast.change({ kind: "outage.acknowledge", ...late, reason: "The witness's disk failed" }));
  expect(await verdict()).toEqual(["valid"]);
});

test("spends from before a witness was needed wait to be acknowledged", async () => {
  const { gateway, witnesses, bot, cast, clock, logs, verdict, standing } = await watched();
  orThrow(await bot.pay("10.00 EUR"));
  await verdict();
  clock.now += 60 * MINUTE_MS;
  const both = [witnesses[0].address, (await startWitness({ logs, nowMs: () => clock.now })).address];
  const setQuorum = (quorum) =>
    cast.change({ kind: "witnessing.set", ...NO_WITNESSING, witnesses: both, quorum });
  const pinnedAfresh = () => verdict(gateway, trustOf(gateway.crypto, gateway.peek()));

  orThrow(await setQuorum(1));
  expect([await pinnedAfresh(), (await standing()).outages]).toEqual([["valid"], []]);
  orThrow(await setQuorum(2));
  expect(await pinnedAfresh()).toEqual(["incomplete", "witnessed_late"]);
  orThrow(
    await cast.change({
      kind: "outage.acknowledge",
      ...(await standing()).outages[0],
      reason: "A new witness",
    }),
  );
  expect([await pinnedAfresh(), (await standing()).outages]).toEqual([["valid"], []]);
});

test("a witness whose clock is far from the realm's is not counted", async () => {
  const { gateway, witnesses, clock, standing } = await watched();
  witnesses[0].witness.nowMs = () => clock.now - MINUTE_MS;
  expect(await witnessRound(gateway)).toBeUndefined();
  expect((await standing()).witnesses[0].fault).toContain("60 s");
});

test.each(["lost", "committed but reported failed"])(
  "each write of a round can be %s, and the next round carries on",
  async (fate) => {
    const { gateway, witnesses, bot, verdict } = await watched();
    const { memory } = witnesses[0].witness;
    const [atomically, store] = [memory.atomically, { ...gateway.store }];
    const sizeAtWitness = () => memory.recall(gateway.crypto.digest(gateway.peek().identity.origin)).size;
    const isLost = fate === "lost";
    await witnessRound(gateway);

    orThrow(await bot.pay("10.00 EUR"));
    const [before, size] = [sizeAtWitness(), gateway.peek().size];
    vi.spyOn(memory, "atomically").mockImplementationOnce((work) =>
      isLost ? atomically(() => failing(work())) : failing(atomically(work)),
    );
    expect(await witnessRound(gateway)).toBeUndefined();
    expect(sizeAtWitness()).toBe(isLost ? before : size);
    expect((await readCosigned(gateway)).size).toBe(before);
    expect(await verdict()).toEqual(["valid"]);

    // The gateway then writes twice: the cosigned checkpoint, and the entry that logs it.
    for (const doomed of [1, 2]) {
      orThrow(await bot.pay("10.00 EUR"));
      let writes = 0;
      const faulty = intercepted(store, (write, work) => {
        if (++writes !== doomed) return write(work);
        return isLost ? write((tx) => work(tx).then(failing)) : write(work).then(failing);
      });
      Object.assign(gateway.store, faulty);
      await witnessRound(gateway).catch((error) => expect(error.message).toBe("The disk failed"));
      Object.assign(gateway.store, store);
      expect(writes).toBe(doomed);
      expect(await verdict()).toEqual(["valid"]);
      expect(gateway.peek().evidence).toMatchObject({ divergence: undefined, punctuality: { waiting: [] } });
    }
  },
);

test.each(["behind", "as long as before"])(
  "a restored backup that is %s authorizes nothing until a successor log starts",
  async (length) => {
    const rig = await watched();
    const backup = join(rig.folder, "backup.db");
    await rig.verdict();
    const source = new Database(join(rig.folder, "procura.db"));
    await source.backup(backup).finally(() => source.close());
    orThrow(await rig.bot.pay("10.00 EUR"));
    await rig.verdict();

    const store = await openStore(backup);
    const restored = await rig.open((dependencies) => ({ ...dependencies, store }));
    const [bot, cast] = [rig.bot.via(restored), castOf(restored, ["ada", "ben"], rig.keys)];
    const held = await bot.pay("900.00 EUR");
    if (length !== "behind")
      while (restored.peek().size < rig.gateway.peek().size) await bot.pay("99999.00 EUR");
    await witnessRound(restored);
    expect(await bot.pay("10.00 EUR")).toMatchObject({ refused: "unavailable", code: "log_diverged" });

    const origin = `${rig.pinned.origin}/2`;
    orThrow(
      await cast.change({
        kind: "log.succeed",
        origin,
        checkpoint: restored.peek().evidence.divergence.checkpoint,
      }),
    );
    rig.logs.push(...logVkeys(restored.crypto, restored.peek()));
    expect(await bot.pay("10.00 EUR")).toMatchObject({
      status: "denied",
      reasons: [{ code: "grant_revoked" }],
    });
    expect(await cast.vote("cleo", held.id)).toMatchObject({ code: "not_held" });
    expect(await rig.verdict(restored)).toEqual(["incomplete", "log_succeeded"]);
    expect(await rig.verdict(restored, trustOf(restored.crypto, restored.peek()))).toEqual(["valid"]);
    await store.close();
  },
);

test("log and token keys rotate, and all evidence still verifies against the founding key", async () => {
  const { gateway, cast, bot, logs, verdict, pinned, standing } = await watched();
  const [oldKey] = gateway.peek().logKeys;
  orThrow(await bot.pay("10.00 EUR"));
  await verdict();
  const oldBundle = await bundleOf(gateway, await readCosigned(gateway));

  expect(await draftRotation(gateway, cast.caller("finn"), { use: "log" })).toMatchObject({
    refused: "forbidden",
  });
  expect(
    await draftRotation(gateway, cast.caller("ada"), { use: "log", x: softwareSigner().publicKey.x }),
  ).toMatchObject({ code: "key_not_held" });
  for (const use of ["log", "token"]) {
    const draft = orThrow(await draftRotation(gateway, cast.caller("ada"), { use }));
    for (const admin of cast.admins) orThrow(await cast.signDraft(admin, draft));
  }
  expect(await bot.pay("11.00 EUR")).toMatchObject({ status: "executed" });
  // The witness still knows only the old key.
  expect(await verdict()).toEqual(["valid"]);

  orThrow(await cast.change({ kind: "key.retire", key: oldKey }));
  await witnessRound(gateway);
  expect((await standing()).witnesses[0].fault).toContain("does not know this log's key");
  logs.push(...logVkeys(gateway.crypto, gateway.peek()));
  expect(await verdict()).toEqual(["valid"]);
  expect((await verifyText(gateway, oldBundle, { trust: pinned })).verdict).toBe("valid");
});

test("a witness whose clock is over 25 seconds from the realm's is not counted", async () => {
  const { gateway, cast, clock, logs, standing } = await watched();
  const ahead = await Promise.all(
    [25_000, 26_000].map((ms) => startWitness({ logs, nowMs: () => clock.now + ms })),
  );
  const witnesses = ahead.map(({ address }) => address);
  orThrow(await cast.change({ kind: "witnessing.set", ...NO_WITNESSING, witnesses, quorum: 1 }));
  await witnessRound(gateway);
  await vi.waitFor(async () => expect((await standing()).witnesses[1].fault).toContain("26 s"), 30_000);
  expect((await standing()).witnesses[0].fault).toBeUndefined();
});
