import { existsSync, readFileSync } from "node:fs";
import { uptime } from "node:os";
import { DAY_MS } from "../kernel/calendar/day";
import type { Refusal } from "../kernel/refusal";
import type { RealmState } from "../kernel/state";
import { clockFault } from "./clock-faults";

// Realm time moves at the pace of a clock that never steps. It jumps only to where two clocks agree.
// Each clock is held as its offset from that one, so that a reading does not age.

/** This close to realm time, the wall clock is followed on its own word. */
const LEEWAY_MS = 20_000;
/** Two clocks this close agree. */
const AGREEMENT_MS = 30_000;
/** How long a machine may have been off for its uptime to account for the time since. */
const REBOOT_MS = 120_000;
/** Whatever shares the machine's clock steps with it, so a step must last this long before anything confirms it. */
export const SETTLE_MS = 30_000;
const READING_LIFE_MS = 60_000;
/** Callers are not trusted, so they confirm no longer a gap than this. */
const MAX_CALLER_GAP_MS = 35 * DAY_MS;

export interface Clock {
  /** Milliseconds since the epoch. It may step. */
  wall(): number;
  /** Milliseconds since any fixed moment. It never steps. */
  elapsed(): number;
  /** Milliseconds since the machine started, sleep included. A scripted clock has none, and starts on its own word. */
  uptime?(): number;
  /** Differs from one start of the machine to the next, on systems that tell. */
  boot?: string | undefined;
}

/** A moment of realm time, and how long this machine had then been up. */
export interface ClockMark {
  time: number;
  uptime: number;
  boot?: string | undefined;
  /** How often the realm's clock had been set back. A mark from before that is as wrong as the clock was. */
  setBacks: number;
}

const BOOT_ID = "/proc/sys/kernel/random/boot_id";

export const systemClock: Clock = {
  wall: Date.now,
  elapsed: () => performance.now(),
  uptime: () => uptime() * 1000,
  boot: existsSync(BOOT_ID) ? readFileSync(BOOT_ID, "utf8").trim() : undefined,
};

/** A caller is whoever signed a request just now, by their own clock. */
type ClockSource = "caller" | "database" | `witness ${string}`;

export interface RealmClock {
  /** Never less than the time that the log has reached. */
  now(): number;
  /** Why realm time cannot be relied on, if that is so. */
  fault(): Refusal | undefined;
  /** Whether the only fault is that no second clock has spoken, and the next caller's would do. */
  awaitsCaller(): boolean;
  /** Whether there is a fault, or realm time carries on without this machine's clock. */
  isInQuestion(): boolean;
  /** Takes note of what another clock says at this moment. */
  hear(source: ClockSource, time: number): void;
  /** What the next process on this machine can tell the time from. Undefined while that is in doubt. */
  mark(): ClockMark | undefined;
}

export const agree = (first: number, second: number) => Math.abs(first - second) <= AGREEMENT_MS;

export function realmClock(
  { wall, elapsed, uptime, boot }: Clock,
  stateOf: () => Pick<RealmState, "time" | "size" | "evidence">,
  earlier?: ClockMark,
): RealmClock {
  /** The greatest time given out or logged. */
  let latest = stateOf().time;
  let setBacks = stateOf().evidence.setBacks.length;
  let wallOffset = wall() - elapsed();
  let steppedAt = -Infinity;
  /** Of the true time, as last established. */
  let offset = uptime ? undefined : Math.max(wallOffset, latest - elapsed());
  let mark = earlier?.setBacks === setBacks ? earlier : undefined;
  let fault: Refusal | undefined;
  const readings = new Map<ClockSource, { offset: number; at: number }>();

  function establish(agreed: number) {
    offset = agreed;
    if (uptime) mark = { time: elapsed() + agreed, uptime: uptime(), boot, setBacks };
  }

  /** Uptime counts through a sleep and across processes, and no setting of the date moves it. */
  function byUptime(): number | undefined {
    if (!uptime || !mark) return undefined;
    const up = uptime();
    if (mark.boot === boot && up >= mark.uptime) return mark.time + up - mark.uptime - elapsed();
    const offMs = wall() - (mark.time + up);
    return offMs >= 0 && offMs <= REBOOT_MS ? wallOffset : undefined;
  }

  /** The offset on which two clocks agree. Of several, the one that moves realm time least. */
  function agreement(reckoned: number, callerCounts: boolean): number | undefined {
    const machine = byUptime();
    const outside = [...readings].flatMap(([source, reading]) => (source === "caller" ? [] : reading.offset));
    const others = machine === undefined ? outside : [...outside, machine];
    const agreed = outside.filter((one, position) =>
      others.slice(position + 1).some((other) => agree(one, other)),
    );
    const caller = callerCounts ? readings.get("caller")?.offset : undefined;
    const seconds = elapsed() - steppedAt < SETTLE_MS ? [] : [...outside, caller];
    // Uptime is measured from realm time. With more room than the leeway, it would confirm a clock that creeps.
    const isByUptime = machine !== undefined && Math.abs(machine - wallOffset) <= LEEWAY_MS;
    if (isByUptime || seconds.some((other) => other !== undefined && agree(other, wallOffset)))
      agreed.push(wallOffset);
    // A pair that the wall clock is part of goes by the wall clock, which has no delay in it.
    const candidates = agreed.map((one) => (agree(one, wallOffset) ? wallOffset : one));
    return candidates.sort((first, second) => Math.abs(first - reckoned) - Math.abs(second - reckoned))[0];
  }

  function followLog() {
    const { time, size, evidence } = stateOf();
    if (evidence.setBacks.length !== setBacks) {
      setBacks = evidence.setBacks.length;
      [latest, offset, mark] = [time, uptime ? undefined : wall() - elapsed(), undefined];
    }
    // A new log has nothing to hold the wall clock against. In any other, a time from elsewhere is a second clock.
    if (size === 0) latest = 0;
    if (size === 0 || (time > latest && agree(time, wall()))) establish(wall() - elapsed());
    latest = Math.max(latest, time);
  }

  function noticeStep() {
    const current = wall() - elapsed();
    if (Math.abs(current - wallOffset) > LEEWAY_MS) {
      steppedAt = elapsed();
      // If the machine was asleep, these are as stale as realm time.
      readings.clear();
    }
    wallOffset = current;
  }

  /** The offset to go by, and otherwise why there is none. */
  function judge(): number | Refusal {
    const reckoned = offset ?? latest - elapsed();
    const leadMs = wallOffset - reckoned;
    if (Math.abs(leadMs) <= LEEWAY_MS) {
      if (offset === undefined) establish(wallOffset);
      return wallOffset;
    }
    for (const [source, { at }] of readings) if (elapsed() - at > READING_LIFE_MS) readings.delete(source);
    const callerCounts =
      leadMs <= MAX_CALLER_GAP_MS && [...readings.keys()].every((source) => source === "caller");
    const agreed = agreement(reckoned, callerCounts);
    if (agreed !== undefined) {
      establish(agreed);
      return agreed;
    }
    // Time does not run backwards while a process runs, so a step back is the wall clock's fault.
    if (leadMs < 0 && offset !== undefined) return offset;
    if (leadMs < 0) return clockFault("clock_behind", -leadMs);
    const isDisputed =
      offset !== undefined || readings.size > 0 || (boot !== undefined && mark?.boot === boot);
    return clockFault(callerCounts && !isDisputed ? "clock_unconfirmed" : "clock_jumped", leadMs);
  }

  function now(): number {
    followLog();
    noticeStep();
    const judged = judge();
    // Until the time has been established, it stands where the log left it.
    const goesBy = typeof judged === "number" ? judged : (offset ?? -Infinity);
    const time = Math.round(elapsed() + goesBy);
    latest = Math.max(latest, time);
    if (typeof judged !== "number") fault = judged;
    else fault = latest - time > AGREEMENT_MS ? clockFault("clock_behind", latest - time) : undefined;
    return latest;
  }

  const faultNow = () => (now(), fault);
  now();
  return {
    now,
    fault: faultNow,
    awaitsCaller: () => faultNow()?.code === "clock_unconfirmed",
    isInQuestion: () => faultNow() !== undefined || !agree(wall(), latest),
    hear(source, time) {
      noticeStep();
      readings.set(source, { offset: time - elapsed(), at: elapsed() });
    },
    mark: () => (uptime && !faultNow() ? { time: latest, uptime: uptime(), boot, setBacks } : undefined),
  };
}
