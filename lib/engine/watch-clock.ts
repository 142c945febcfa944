import { databaseTime } from "../adapters/store/database-time";
import { agree, type RealmClock } from "./clock";
import { roughly } from "./clock-faults";
import { writeMark } from "./clock-mark";
import type { Dependencies, Gateway } from "./gateway";
import { repeat, type Service } from "./repeat";

const EVERY_MS = 1000;
const MARK_EVERY_MS = 30_000;
/** How long a server waits for a caller to confirm the time before it tells the admins. */
const PATIENCE_MS = 60_000;

/** Asks the database for the time, if this machine's clock is in question. */
export async function consultDatabase({ store, clock }: Dependencies, realmClock: RealmClock): Promise<void> {
  if (!clock.uptime || !realmClock.isInQuestion()) return;
  const reading = await databaseTime(store);
  if (reading && !(reading.isLocal && agree(reading.time, clock.wall())))
    realmClock.hear("database", reading.time);
}

function alertOf({ realmClock, clock, now }: Gateway) {
  const fault = realmClock.fault();
  if (fault) return { key: fault.code, title: "The realm's time is in doubt", lines: [`${fault.message}.`] };
  if (!realmClock.isInQuestion()) return undefined;
  const title = `A server's clock is ${roughly(Math.abs(clock.wall() - now()))} from the realm's`;
  return { title, lines: ["The realm carries on without it. Put the clock right."] };
}

/** Seeks a second opinion of a clock that is off, tells the admins, and leaves marks for the next start. */
export function startClockWatch(gateway: Gateway): Service {
  const { realmClock, clock, id } = gateway;
  const startedAt = clock.elapsed();
  let markedAt = -Infinity;

  function mark() {
    const current = realmClock.mark();
    writeMark(gateway, id, current);
    if (current) markedAt = clock.elapsed();
  }

  mark();
  const watching = repeat(gateway.log, EVERY_MS, async () => {
    const alert = alertOf(gateway);
    if (alert && !(realmClock.awaitsCaller() && clock.elapsed() < startedAt + PATIENCE_MS))
      gateway.alerts.raise({ type: "clock.wrong", realm: id, ...alert });
    if (clock.elapsed() >= markedAt + MARK_EVERY_MS) mark();
    await consultDatabase(gateway, realmClock);
  });
  return { stop: () => watching.stop().then(mark) };
}
