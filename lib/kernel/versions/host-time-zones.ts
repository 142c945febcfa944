import { cutOffOf, type Calendar } from "../calendar/calendar";
import { addDays, DAY_MS, type Day } from "../calendar/day";

// This asks the host's time-zone data, which differs between hosts. The gateway uses it to resolve the instants
// that it logs. Version 1 of the rules logged none, so its dated actions alone are decided through this file.

const clocks = new Map<string, Intl.DateTimeFormat>();

/** What a clock in the zone shows at an instant, as the UTC instant that would show the same. */
export function wallClockMs(timeZone: string, instantMs: number): number {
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

/** The instants between which a payment for `day` can be handed to the bank. `closesAt` is too late. */
export function windowOf(calendar: Calendar, day: Day, currency?: string) {
  const { timeZone } = calendar;
  const cutOff = cutOffOf(calendar, currency);
  return {
    opensAt: instantAt(timeZone, day, "00:00"),
    closesAt: cutOff ? instantAt(timeZone, day, cutOff) : instantAt(timeZone, addDays(day, 1), "00:00"),
  };
}
