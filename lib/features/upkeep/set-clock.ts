import { roughly } from "../../engine/clock-faults";
import { writeMark } from "../../engine/clock-mark";
import type { Gateway } from "../../engine/gateway";
import { orThrow } from "../../kernel/refusal";
import { endAllSessions } from "../people/sessions";
import { upgradeRealm } from "../realm/upgrade";

interface ClockReading {
  realmTime: number;
  machineTime: number;
  /** Why nothing is being decided. */
  fault: string | undefined;
  /** The grants that were still good by this machine's clock, and that the realm's has outrun. */
  outrunGrants: number;
}

export const readClock = (gateway: Gateway): Promise<ClockReading> =>
  gateway.read(({ grants }, realmTime) => {
    const machineTime = gateway.clock.wall();
    const outrun = [...grants.values()].filter(
      ({ revokedAt, terms }) =>
        revokedAt === undefined && machineTime < terms.expires && terms.expires <= realmTime,
    );
    return {
      realmTime,
      machineTime,
      fault: gateway.realmClock.fault()?.message,
      outrunGrants: outrun.length,
    };
  });

/** Takes the operator's word that this machine's clock is right. Resolves to the index of the entry. */
export async function setClock(gateway: Gateway, direction: "forward" | "back"): Promise<number> {
  const { realmTime, machineTime } = await readClock(gateway);
  const fault = gateway.realmClock.fault();
  if (!fault && gateway.realmClock.isInQuestion())
    throw new Error("Two other clocks agree that this machine's is wrong. Put it right");
  const isBehind = fault?.code === "clock_behind";
  if (direction === "back" && !isBehind)
    throw new Error("The log is not ahead of this machine's clock, so there is nothing to set back");
  if (direction === "forward" && isBehind) {
    throw new Error(
      `The log is ${roughly(realmTime - machineTime)} ahead of this machine's clock. If the clock is right, give --set-back`,
    );
  }
  await upgradeRealm(gateway);
  const to = Math.floor(gateway.clock.wall());
  // Whatever followed in the same commit would be dated by the old time.
  const { entry } = orThrow(
    await gateway.submit({ command: { kind: "clock.set", to, mayGoBack: direction === "back" }, sequel: [] }),
  );
  writeMark(gateway, gateway.id, gateway.realmClock.mark());
  if (direction === "back") {
    await endAllSessions(gateway);
    const where = { realm: gateway.id, status: "pending", dueAt: { gt: to } };
    await gateway.store.write(({ db }) => db.outbox.updateMany({ where, data: { dueAt: to } }));
  }
  return entry.index;
}
