import { readClock, setClock } from "../../features/upkeep/set-clock";
import { isoTime } from "../../verify/report";
import { withRealm, type RealmOptions } from "./with-realm";

interface ClockOptions extends RealmOptions {
  confirm?: boolean;
  setBack?: boolean;
  json?: boolean;
}

export async function clock({ confirm, setBack, json, ...where }: ClockOptions): Promise<void> {
  const { outrunGrants, ...reading } = await withRealm(where, async (gateway) => {
    const before = await readClock(gateway);
    if (!confirm && !setBack) return { ...before, entry: undefined };
    const entry = await setClock(gateway, setBack ? "back" : "forward");
    return { ...(await readClock(gateway)), outrunGrants: before.outrunGrants, entry };
  });
  const { realmTime, machineTime, fault, entry } = reading;
  const lines = [
    `Realm time    ${isoTime(realmTime)}`,
    `This machine  ${isoTime(machineTime)}`,
    fault && `${fault}.`,
    outrunGrants > 0 && `Grants that ran out by the wrong time, and must be issued again: ${outrunGrants}.`,
    setBack && `Two admins must now acknowledge entry ${entry} under Log → Witnesses.`,
  ];
  console.log(json ? JSON.stringify({ ...reading, outrunGrants }) : lines.filter(Boolean).join("\n"));
}
