import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { startWitness } from "../../adapters/witness/testing/witness";
import { castOf } from "../../demo/cast";
import { issueGrant } from "../../demo/set-up";
import { runTimers } from "../../engine/timers";
import { logVkeys } from "../../kernel/evidence/log-origin";
import { NO_WITNESSING } from "../../kernel/evidence/witnessing";
import { orThrow } from "../../kernel/refusal";
import { describeDatabases } from "../../testing/databases";
import { machineOf, payAt } from "../../testing/machine";
import { DAY_MS, limit, openRig } from "../../testing/rig";
import { bundleOf, verifyText } from "../../testing/verified";
import { codesOf } from "../../verify/testing/small-log";
import { trustOf } from "../../verify/trust";
import { readCosigned } from "../evidence/cosigned";
import { exportEvidence, parseExport } from "../evidence/export";
import { witnessRound } from "../evidence/witnessing";
import { setClock } from "./set-clock";

const HOUR_MS = 3_600_000;
const YEAR_MS = 365 * DAY_MS;

/** The rig's own clock is taken at its word, as every clock was by an earlier release. */
async function ahead(rig, ms, act) {
  rig.clock.now += ms;
  await act();
  rig.clock.now -= ms;
}

describeDatabases("a realm that is a year ahead", (dialect) => {
  test("goes back to work with no grant revived and no window refilled, and verifies", async () => {
    const rig = await openRig({ dialect });
    const { clock } = rig;
    const logs = logVkeys(rig.gateway.crypto, rig.gateway.peek());
    const trueTime = clock.now;
    let witnessTime = () => trueTime;
    const { address } = await startWitness({ logs, nowMs: () => witnessTime() });
    orThrow(
      await rig.cast.change({ kind: "witnessing.set", ...NO_WITNESSING, witnesses: [address], quorum: 1 }),
    );
    const twiceAnHour = { unattended: limit(100, { seconds: 3600, count: 2 }) };
    const lasting = await rig.agent(
      "lasting",
      rig.terms(twiceAnHour, { expires: clock.now + YEAR_MS + DAY_MS }),
    );
    const brief = await rig.agent("brief");
    const heldBefore = await lasting.pay("500.00 EUR");
    await witnessRound(rig.gateway);
    let heldAhead;
    await ahead(rig, YEAR_MS, async () => {
      for (const _ of [1, 2]) await rig.settled((await lasting.pay("10.00 EUR")).id);
      heldAhead = await lasting.pay("600.00 EUR");
      for (const kind of ["person.suspend", "person.reinstate"])
        orThrow(
          await rig.cast.change({ kind, id: "cleo" }, [], kind === "person.suspend" ? ["ada"] : undefined),
        );
    });
    witnessTime = () => clock.now;

    const machine = machineOf(rig);
    const gateway = await rig.open(machine.runs);
    const pay = (bot) => payAt(bot, gateway, clock.now);
    expect((await pay(lasting)).message).toContain("procura clock --set-back");
    const command = await rig.open(machine.runs);
    await expect(setClock(command, "forward")).rejects.toThrow("365 days ahead");
    const index = await setClock(command, "back");

    await runTimers(gateway);
    expect([gateway.now(), gateway.impediment()]).toEqual([clock.now, undefined]);
    expect((await rig.settled(heldBefore.id)).status).toBe("expired");
    expect((await rig.settled(heldAhead.id)).codes).toEqual(["clock_set_back"]);
    expect(await pay(brief)).toMatchObject({ status: "denied", reasons: [{ code: "grant_revoked" }] });
    await witnessRound(gateway);
    clock.now += HOUR_MS - 1000;
    const held = await pay(lasting);
    expect(held.status).toBe("held");
    clock.now += 1000;
    expect((await pay(lasting)).status).toBe("executed");
    const cast = castOf(gateway, ["ada", "ben"], rig.keys);
    orThrow(await cast.vote("cleo", held.id));
    await issueGrant(cast, "brief", rig.terms());

    async function report() {
      await witnessRound(gateway);
      await witnessRound(gateway);
      return verifyText(gateway, await bundleOf(gateway, await readCosigned(gateway)), {
        trust: trustOf(gateway.crypto, gateway.peek()),
      });
    }
    expect(codesOf(await report())).toEqual(["clock_set_back"]);
    orThrow(
      await cast.change({ kind: "outage.acknowledge", first: index, last: index, reason: "A wrong clock" }),
    );
    const { verdict, notes } = await report();
    expect([verdict, notes.join()]).toEqual(["valid", expect.stringContaining(`set back at entry ${index}`)]);

    const period = parseExport({ from: new Date(trueTime + 1).toISOString() });
    const beforeCheckpoint = () => witnessRound(gateway);
    const part = await text(orThrow(await exportEvidence(gateway, period, { beforeCheckpoint })).text);
    expect(JSON.parse(JSON.parse(part.split("\n")[1]).entry).index).toBeGreaterThanOrEqual(index);
    expect(codesOf(await verifyText(gateway, part))).toEqual(["partial_bundle"]);
  });
});

test("a realm that is two hours ahead can wait that out, or be set back with its waiting work intact", async () => {
  for (const remedy of ["wait", "set back"]) {
    const rig = await openRig();
    const bot = await rig.agent();
    const held = await bot.pay("500.00 EUR");
    await ahead(rig, 2 * HOUR_MS, () => exportEvidence(rig.gateway, parseExport({}), {}));
    const gateway = await rig.open(machineOf(rig).runs);
    expect(await payAt(bot, gateway, rig.clock.now)).toMatchObject({ code: "clock_behind" });
    if (remedy === "wait") rig.clock.now += 2 * HOUR_MS;
    else await setClock(gateway, "back");
    expect(await payAt(bot, gateway, rig.clock.now)).toMatchObject({ status: "executed" });
    orThrow(await castOf(gateway, ["ada", "ben"], rig.keys).vote("cleo", held.id));
    expect((await rig.settled(held.id)).status).toBe("executed");
  }
});
