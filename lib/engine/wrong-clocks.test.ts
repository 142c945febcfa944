import { expect, test, vi } from "vitest";
import { newSalt } from "../adapters/keys/salt";
import { startWitness } from "../adapters/witness/testing/witness";
import { castOf } from "../demo/cast";
import { confirmTimeAsCaller } from "../demo/confirm-time";
import { healthRoutes } from "../doors/api/routes/health";
import { personOfProof, signInClaim } from "../doors/auth/key-sign-in";
import { exportEvidence, parseExport } from "../features/evidence/export";
import { witnessRound } from "../features/evidence/witnessing";
import { setClock } from "../features/upkeep/set-clock";
import { logVkeys } from "../kernel/evidence/log-origin";
import { NO_WITNESSING } from "../kernel/evidence/witnessing";
import { orThrow } from "../kernel/refusal";
import { statementText, USUAL_SIGNATURE_LIFE_MS } from "../kernel/signing/statement";
import { describeDatabases } from "../testing/databases";
import { machineOf, payAt } from "../testing/machine";
import { DAY_MS, openRig } from "../testing/rig";
import { SETTLE_MS } from "./clock";
import { runTimers } from "./timers";
import { startClockWatch } from "./watch-clock";

const HOUR_MS = 3_600_000;
const YEAR_MS = 365 * DAY_MS;
const EXECUTED = { status: "executed" };

const readiness = (gateway) => healthRoutes.find(({ path }) => path === "/readyz").handle({}, [gateway]);

/** A realm with a held payment, which a server on `home` has run and left. */
async function stopped(options) {
  const rig = await openRig(options);
  const bot = await rig.agent("bot", rig.terms({}, { expires: rig.clock.now + 100 * DAY_MS }));
  const held = await bot.pay("500.00 EUR");
  const home = machineOf(rig);
  await startClockWatch(await rig.open(home.runs)).stop();
  const logTime = () => rig.gateway.read(({ time }) => time);
  const pay = (gateway, error = 0) => payAt(bot, gateway, rig.clock.now + error);
  const elsewhere = (error) => rig.open(machineOf(rig, { error, boot: "another" }).runs);
  return { ...rig, bot, held, home, logTime, pay, elsewhere };
}

test.each([2 * HOUR_MS, YEAR_MS, -YEAR_MS])(
  "a start with the clock %i ms off moves nothing",
  async (error) => {
    const rig = await stopped();
    const before = await rig.logTime();
    rig.home.error = error;
    const wrong = await rig.open(rig.home.runs);
    confirmTimeAsCaller(wrong);
    const watch = startClockWatch(wrong);
    const refusal = { refused: "unavailable", code: error > 0 ? "clock_jumped" : "clock_behind" };
    expect(await readiness(wrong)).toMatchObject(refusal);
    expect(await rig.pay(wrong)).toMatchObject(refusal);
    await runTimers(wrong);
    await vi.waitUntil(() => wrong.alerts.current("main").length > 0, { timeout: 30_000 });
    expect(wrong.alerts.current("main")[0].notice.lines[0]).toContain("procura clock");
    await watch.stop();
    expect(await rig.logTime()).toBe(before);

    rig.home.error = 0;
    const right = await rig.open(rig.home.runs);
    expect(await rig.pay(right)).toMatchObject(EXECUTED);
    expect(right.peek().intents.get(rig.held.id).status).toBe("held");
  },
);

test("an export on a host two hours fast is dated by the log", async () => {
  const rig = await stopped();
  const before = await rig.logTime();
  orThrow(await exportEvidence(await rig.elsewhere(2 * HOUR_MS), parseExport({}), {}));
  expect(await rig.logTime()).toBe(before);
  expect(await rig.pay(rig.gateway)).toMatchObject(EXECUTED);
});

test("a brief step of an hour moves nothing, even if a caller's clock steps with it, and a freeze gets through", async () => {
  const rig = await stopped();
  const gateway = await rig.open(rig.home.runs);
  rig.home.error = HOUR_MS;
  expect(await rig.pay(gateway, HOUR_MS)).toMatchObject({ code: "clock_jumped" });
  expect(await readiness(gateway)).toMatchObject({ code: "clock_jumped" });
  const cast = castOf(gateway, ["ada", "ben"], rig.keys);
  expect(await cast.vote("cleo", rig.held.id)).toMatchObject({ code: "clock_jumped" });
  orThrow(await cast.change({ kind: "freeze.set", scope: { of: "realm" } }, [], ["ada"]));
  rig.clock.now += 2000;
  rig.home.error = 0;
  expect([gateway.now(), await readiness(gateway)]).toEqual([rig.clock.now, { status: "ok" }]);
});

test("many small steps do not add up", async () => {
  const rig = await stopped();
  const gateway = await rig.open(rig.home.runs);
  for (; rig.home.error < HOUR_MS; rig.home.error += 10_000) await gateway.read(() => undefined);
  expect(gateway.now() - rig.clock.now).toBe(20_000);
});

test("a restart after a weekend, a reboot and a night's sleep need nothing", async () => {
  const rig = await stopped();
  rig.clock.now += 3 * DAY_MS;
  const restarted = await rig.open(rig.home.runs);
  expect([restarted.now(), await readiness(restarted)]).toEqual([rig.clock.now, { status: "ok" }]);

  rig.clock.now += 9 * HOUR_MS;
  rig.home.slept += 9 * HOUR_MS;
  expect([restarted.now(), await readiness(restarted)]).toEqual([rig.clock.now, { status: "ok" }]);
  await startClockWatch(restarted).stop();

  rig.clock.now += 600_000;
  const rebooted = await rig.open(machineOf(rig, { boot: "second", bootedAt: rig.clock.now - 540_000 }).runs);
  expect([rebooted.now(), await readiness(rebooted)]).toEqual([rig.clock.now, { status: "ok" }]);
});

test("after a weekend with the machine off, the first request confirms the time, and a stale one does not", async () => {
  const rig = await stopped();
  rig.clock.now += 3 * DAY_MS;
  const gateway = await rig.elsewhere(0);
  expect(await readiness(gateway)).toEqual({
    status: "halted",
    halted: [{ realm: "main", code: "clock_unconfirmed" }],
  });
  expect(await rig.pay(gateway, -3 * DAY_MS)).toMatchObject({ refused: "unavailable" });
  expect(await rig.pay(gateway)).toMatchObject(EXECUTED);
  expect(await rig.logTime()).toBe(rig.clock.now);
});

test("an admin's signing in confirms a weekend too, and is told what is wrong if it cannot", async () => {
  const rig = await stopped();
  rig.clock.now += 3 * DAY_MS;
  const signer = rig.keys("ada");
  function signIn(gateway) {
    const claim = signInClaim(gateway, "secret");
    const once = { nonce: newSalt(), expires: rig.clock.now + USUAL_SIGNATURE_LIFE_MS };
    const signed = signer.sign(statementText({ ...claim, ...once }));
    const signature = { ...once, signature: gateway.crypto.toBase64(signed, "base64url") };
    const [handle] = gateway.peek().people.get("ada").keys.keys();
    return personOfProof(gateway, "secret", { challenge: claim.subject, handle, signature });
  }
  expect(await signIn(await rig.elsewhere(YEAR_MS))).toMatchObject({ code: "clock_jumped" });
  const gateway = await rig.elsewhere(0);
  expect([await signIn(gateway), gateway.now()]).toEqual(["ada", rig.clock.now]);
});

test("a machine that was paused, and whose uptime missed that, follows its callers once the step has lasted", async () => {
  const rig = await stopped();
  const gateway = await rig.open(rig.home.runs);
  rig.home.error = 9 * HOUR_MS;
  expect(await rig.pay(gateway, 9 * HOUR_MS)).toMatchObject({ code: "clock_jumped" });
  rig.clock.now += SETTLE_MS;
  expect(await rig.pay(gateway, 9 * HOUR_MS)).toMatchObject(EXECUTED);
});

test("no caller confirms two months, and the operator can while the server runs", async () => {
  const rig = await stopped();
  rig.clock.now += 60 * DAY_MS;
  const gateway = await rig.elsewhere(0);
  expect((await rig.pay(gateway)).message).toContain("procura clock --confirm");
  await expect(setClock(await rig.elsewhere(0), "back")).rejects.toThrow("nothing to set back");
  await setClock(await rig.elsewhere(0), "forward");
  expect(await readiness(gateway)).toEqual({ status: "ok" });
  expect(await rig.pay(gateway)).toMatchObject(EXECUTED);
});

test("an outside witness confirms any downtime, and with the uptime outvotes a wrong clock", async () => {
  const rig = await stopped();
  const logs = logVkeys(rig.gateway.crypto, rig.gateway.peek());
  const { address } = await startWitness({ logs, nowMs: () => rig.clock.now });
  orThrow(
    await rig.cast.change({ kind: "witnessing.set", ...NO_WITNESSING, witnesses: [address], quorum: 1 }),
  );
  rig.clock.now += 60 * DAY_MS;
  rig.home.error = YEAR_MS;
  for (const gateway of [await rig.elsewhere(0), await rig.open(rig.home.runs)]) {
    await witnessRound(gateway);
    expect(await rig.pay(gateway)).toMatchObject(EXECUTED);
    expect(gateway.now()).toBe(rig.clock.now);
    rig.clock.now += HOUR_MS;
  }
});

describeDatabases("the database's clock", (dialect) => {
  test.skipIf(dialect === "sqlite")("confirms a downtime only from another machine", async () => {
    const rig = await openRig({ dialect, start: Date.now() - 60 * DAY_MS });
    // The real server's time, as if it were reached over a network.
    const { db } = rig.gateway.store;
    const $queryRaw = async (...query) =>
      (await db.$queryRaw(...query)).map((row) => ({ ...row, isLocal: false }));
    const afar = new Proxy(db, { get: (real, name) => (name === "$queryRaw" ? $queryRaw : real[name]) });
    const store = { ...rig.gateway.store, db: afar };

    const faultWith = async (error, replaced) => {
      rig.clock.now = Date.now();
      const { runs } = machineOf(rig, { error });
      return (await rig.open((dependencies) => ({ ...runs(dependencies), ...replaced }))).realmClock.fault()
        ?.code;
    };
    expect(await faultWith(0, {})).toBe("clock_jumped");
    expect(await faultWith(2 * HOUR_MS, { store })).toBe("clock_jumped");
    expect(await faultWith(0, { store })).toBeUndefined();
  });
});
