/** A calendar day, `YYYY-MM-DD`. Days compare as strings. */
export type Day = string;

export const DAY_SECONDS = 86_400;
export const DAY_MS = DAY_SECONDS * 1000;

export function addDays(day: Day, count: number): Day {
  return new Date(Date.parse(day) + count * DAY_MS).toISOString().split("T")[0]!;
}

/** 0 for Sunday to 6 for Saturday. */
export function weekdayOf(day: Day): number {
  return new Date(day).getUTCDay();
}

const clocks = new Map<string, Intl.DateTimeFormat>();

/** What a clock in the zone shows at an instant, as the UTC instant that would show the same. */
function wallClockMs(timeZone: string, instantMs: number): number {
  let clock = clocks.get(timeZone);
  if (!clock) {
    clock = new Intl.DateTimeFormat("en-US", {
      timeZone,
      hourCycle: "h23",
      year: "numeric",
      month: "numeric",
      day: "numeric",
      hour: "numeric",
      minute: "numeric",
    });
    clocks.set(timeZone, clock);
  }
  const parts = clock.formatToParts(instantMs);
  const part = (type: string) => Number(parts.find((candidate) => candidate.type === type)!.value);
  return Date.UTC(part("year"), part("month") - 1, part("day"), part("hour"), part("minute"));
}

export function dayAt(timeZone: string, instantMs: number): Day {
  return new Date(wallClockMs(timeZone, instantMs)).toISOString().slice(0, 10);
}

/**
 * The instant at which clocks in the zone show `time` (`HH:MM`) on `day`. As in RFC 5545 section 3.3.5, a
 * time that occurs twice is its first occurrence, and a skipped one takes the offset before the gap.
 */
export function instantAt(timeZone: string, day: Day, time: string): number {
  const wallMs = Date.parse(`${day}T${time}:00Z`);
  const candidates = [wallMs - DAY_MS, wallMs + DAY_MS].map(
    (nearbyMs) => wallMs - (wallClockMs(timeZone, nearbyMs) - nearbyMs),
  );
  return candidates.find((instantMs) => wallClockMs(timeZone, instantMs) === wallMs) ?? candidates[0]!;
}
