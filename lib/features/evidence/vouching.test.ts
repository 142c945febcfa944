import { cpSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, onTestFinished, test, vi } from "vitest";
import { openStore } from "../../adapters/store/open-store";
import { openWitnessMemory } from "../../adapters/witness/memory";
import { startWitness } from "../../adapters/witness/testing/witness";
import { castOf } from "../../demo/cast";
import { askWitnesses } from "../../doors/cli/ask-witnesses";
import { logVkeys } from "../../kernel/evidence/log-origin";
import { NO_WITNESSING } from "../../kernel/evidence/witnessing";
import { orThrow } from "../../kernel/refusal";
import { describeDatabases, temporaryFolder } from "../../testing/databases";
import { openRig } from "../../testing/rig";
import { bundleOf, verifyText } from "../../testing/verified";
import { codesOf } from "../../verify/testing/small-log";
import { trustOf } from "../../verify/trust";
import { checkAgainstWitnesses } from "../upkeep/witness-check";
import { readCosigned } from "./cosigned";
import { localWitnessing } from "./local-witness";
import { plainFront } from "./testing/front";
import { leaveVoucher } from "./vouching";
import { startWitnessing, witnessRound } from "./witnessing";

const PATIENTLY = { timeout: 30_000 };
const UNVOUCHED = { refused: "unavailable", code: "log_unvouched" };

/** A realm that has paid once under its local witness, or under an outside one of the plainest kind. */
async function paidOnce({ outside = false, dialect } = {}) {
  const rig = await openRig({ dialect });
  const { gateway, cast, clock } = rig;
  const logs = logVkeys(gateway.crypto, gateway.peek());
  const real = await startWitness({ logs, nowMs: () => clock.now });
  const front = await plainFront(real);
  const outsideOnly = { kind: "witnessing.set", ...NO_WITNESSING, witnesses: [front.address], quorum: 1 };
  orThrow(await cast.change(outside ? outsideOnly : { kind: "witnessing.set", ...localWitnessing(gateway) }));
  const bot = await rig.agent();
  async function pay() {
    await rig.settled(orThrow(await bot.pay("10.00 EUR")).id);
    await witnessRound(gateway);
    await witnessRound(gateway);
  }
  await pay();

  /** The database as it is now, as a standby that gets no further would hold it. */
  async function standby() {
    const file = join(temporaryFolder(), "standby.db");
    const source = new Database(join(rig.folder, "procura.db"));
    await source.backup(file).finally(() => source.close());
    const store = await openStore(file);
    onTestFinished(() => store.close());
    return { store };
  }

  /** A data folder with the realm's keys and nothing else. */
  function newPod() {
    const folder = temporaryFolder();
    cpSync(join(rig.folder, "keys"), join(folder, "keys"), { recursive: true });
    const memory = openWitnessMemory(join(folder, "witness.db"));
    onTestFinished(() => memory.close());
    return { folder, witnessMemory: () => memory };
  }

  async function serve(replaced = {}) {
    const served = await rig.open((dependencies) => ({ ...dependencies, ...replaced }));
    const service = startWitnessing(served);
    let stopped;
    const stop = () => (stopped ??= service.stop());
    onTestFinished(stop);
    await service.ready;
    return { gateway: served, stop, pay: () => bot.via(served).pay("10.00 EUR") };
  }
  const atWork = (server) => vi.waitUntil(() => !server.gateway.impediment(), PATIENTLY);
  return { ...rig, bot, real, front, outsideOnly, pay, standby, newPod, serve, atWork };
}

test("a new pod on a lagging standby authorizes nothing, however often it starts, until the operator vouches", async () => {
  const rig = await paidOnce();
  const lagging = { ...(await rig.standby()), ...rig.newPod() };
  await rig.pay();

  const first = await rig.serve(lagging);
  expect(await first.pay()).toMatchObject(UNVOUCHED);
  await vi.waitUntil(() => first.gateway.alerts.current("main").length > 0, PATIENTLY);
  expect(first.gateway.alerts.current("main")[0].notice.lines[0]).toContain("procura vouch");
  expect(await checkAgainstWitnesses(first.gateway)).toMatchObject([{ standing: "silent" }]);
  await first.stop();

  const second = await rig.serve(lagging);
  expect(await second.pay()).toMatchObject(UNVOUCHED);
  const cast = castOf(second.gateway, ["ada", "ben"], rig.keys);
  orThrow(await cast.change({ kind: "grant.revoke", grant: rig.bot.grant }, [], ["ada"]));
  await leaveVoucher(second.gateway);
  await rig.atWork(second);
  expect(await second.pay()).toMatchObject({ reasons: [{ code: "grant_revoked" }] });
  await second.stop();
  expect((await rig.serve(lagging)).gateway.impediment()).toBeUndefined();
});

test("a voucher does not carry over to a database that lacks its entries", async () => {
  const rig = await paidOnce();
  const [lagging, pod] = [await rig.standby(), rig.newPod()];
  await rig.pay();
  await leaveVoucher({ ...rig.gateway, ...pod });
  expect(await (await rig.serve({ ...lagging, ...pod })).pay()).toMatchObject(UNVOUCHED);
});

describeDatabases("a whole database", (dialect) => {
  test.skipIf(dialect === "sqlite")("needs nobody for a replica that joins a running one", async () => {
    const rig = await paidOnce({ dialect });
    await rig.serve();
    // Cosignatures count whole seconds.
    const ticking = setInterval(() => (rig.clock.now += 1000), 200);
    onTestFinished(() => clearInterval(ticking));
    const replica = await rig.serve(rig.newPod());
    await rig.atWork(replica);
    expect(await replica.pay()).toMatchObject({ status: "executed" });
  });

  test("needs nobody after a restart", async () => {
    const rig = await paidOnce({ dialect });
    expect(await (await rig.serve()).pay()).toMatchObject({ status: "executed" });
  });
});

test("a server that starts while its witness is away waits for it, and asks no sooner than it was told", async () => {
  const rig = await paidOnce({ outside: true });
  Object.assign(rig.front, { requests: 0, refusal: [429, { "retry-after": "60" }] });
  const server = await rig.serve(rig.newPod());
  expect(await server.pay()).toMatchObject(UNVOUCHED);

  rig.front.refusal = undefined;
  rig.clock.now += 59_000;
  const rounds = vi.spyOn(server.gateway.store, "write");
  await vi.waitUntil(() => rounds.mock.calls.length >= 3, PATIENTLY);
  expect(rig.front.requests).toBe(1);
  rig.clock.now += 1000;
  await rig.atWork(server);
  expect(await server.pay()).toMatchObject({ status: "executed" });
});

test("admins hear when witnesses have been out of reach for too long", async () => {
  const rig = await paidOnce({ outside: true });
  const server = await rig.serve();
  rig.front.refusal = [500];
  orThrow(await server.pay());
  rig.clock.now += 16 * 60_000;
  const types = () => server.gateway.alerts.current("main").map(({ notice }) => notice.type);
  await vi.waitUntil(() => types().includes("witnesses.unreachable"), PATIENTLY);
});

test("an outside witness that has lost its memory vouches for nothing, and asking it teaches it nothing", async () => {
  const rig = await paidOnce({ outside: true });
  rig.real.witness.memory = openWitnessMemory(":memory:");
  expect(await checkAgainstWitnesses(rig.gateway)).toMatchObject([{ standing: "silent" }]);
  expect(await (await rig.serve()).pay()).toMatchObject(UNVOUCHED);
  expect(
    rig.real.witness.memory.recall(rig.gateway.crypto.digest(rig.gateway.peek().identity.origin)),
  ).toBeUndefined();
});

test("a witness with no monitoring call still tells an auditor and a restore what it has seen", async () => {
  const rig = await paidOnce({ outside: true });
  const { gateway } = rig;
  const trust = trustOf(gateway.crypto, gateway.peek());
  const bundle = await bundleOf(gateway, await readCosigned(gateway));
  const ask = () => verifyText(gateway, bundle, { trust, onCheckpoint: (note) => askWitnesses(trust, note) });
  const old = await rig.standby();
  const copy = await rig.open((dependencies) => ({ ...dependencies, ...old }));
  expect(await ask()).toMatchObject({ verdict: "valid", checks: { consistency: "passed" } });
  expect(await checkAgainstWitnesses(copy)).toMatchObject([{ standing: "agrees" }]);

  await rig.pay();
  expect(codesOf(await ask())).toEqual(["later_checkpoint"]);
  expect(await checkAgainstWitnesses(copy)).toMatchObject([{ standing: "ahead" }]);

  while (copy.peek().size < gateway.peek().size) await rig.bot.via(copy).pay("99999.00 EUR");
  expect(await checkAgainstWitnesses(copy)).toMatchObject([{ standing: "ahead" }]);
  await witnessRound(copy);
  expect(await rig.bot.via(copy).pay("10.00 EUR")).toMatchObject({ code: "log_diverged" });
  const { checkpoint } = copy.peek().evidence.divergence;
  const successor = { kind: "log.succeed", origin: `${trust.origin}/2`, checkpoint };
  orThrow(await castOf(copy, ["ada", "ben"], rig.keys).change(successor));
});

test.each([
  ["in time", 0, []],
  ["late", 600_000, ["witnessed_late"]],
])(
  "spends that the local witness saw %s stay so when the first outside one is added",
  async (_, ms, codes) => {
    const rig = await paidOnce();
    const { gateway, cast, clock } = rig;
    await rig.settled((await rig.bot.pay("10.00 EUR")).id);
    clock.now += ms;
    await witnessRound(gateway);
    clock.now += 86_400_000;
    orThrow(await cast.change(rig.outsideOnly));
    await rig.pay();

    const trust = trustOf(gateway.crypto, gateway.peek());
    const report = await verifyText(gateway, await bundleOf(gateway, await readCosigned(gateway)), { trust });
    expect(codesOf(report)).toEqual(codes);
    expect(gateway.peek().evidence.punctuality.late).toHaveLength(codes.length);
    expect(report.notes.join()).toContain("The first outside witness was added");
  },
);
