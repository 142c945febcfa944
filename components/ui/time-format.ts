import { inWholeUnits, UNITS } from "@/lib/formats/duration";

const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

let zoneNames: Intl.DateTimeFormat | undefined;

/** `5 Jan 2027` */
export function formatDay(time: number): string {
  const date = new Date(time);
  return `${date.getUTCDate()} ${MONTHS[date.getUTCMonth()]} ${date.getUTCFullYear()}`;
}

/** `5 Jan 2027, 14:03 UTC` */
export function formatTime(time: number, withSeconds = false): string {
  return `${formatDay(time)}, ${new Date(time).toISOString().slice(-13, withSeconds ? -5 : -8)} UTC`;
}

/** `5 Jan 2027, 15:03 CET`, by the zone of the browser that runs it. */
export function formatOwnTime(time: number, withSeconds = false): string {
  const offsetMs = new Date(time).getTimezoneOffset() * 60_000;
  if (offsetMs === 0) return formatTime(time, withSeconds);
  const parts = (zoneNames ??= new Intl.DateTimeFormat("en-GB", { timeZoneName: "short" })).formatToParts(
    time,
  );
  const zone = parts.find(({ type }) => type === "timeZoneName")!.value;
  return formatTime(time - offsetMs, withSeconds).replace("UTC", zone);
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;
}

/** Exact, in the largest unit that divides it: `90 minutes`. */
export function formatDuration(seconds: number): string {
  return counted(...inWholeUnits(seconds));
}

/** Rounded down, so a deadline never looks further off than it is: `in 3 hours`, `2 days ago`. */
export function formatRelative(time: number, now: number): string {
  const seconds = Math.abs(time - now) / 1000;
  if (seconds < 60) return time > now ? "in under a minute" : "just now";
  const [unit, size] = UNITS.find(([, length]) => seconds >= length)!;
  const span = counted(Math.floor(seconds / size), unit);
  return time > now ? `in ${span}` : `${span} ago`;
}
