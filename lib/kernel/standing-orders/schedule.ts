import { DAY_MS, type Day } from "../calendar/day";

export interface Schedule {
  /** `week`, or else a month. */
  every: string;
  startOn: Day;
}

/** When the day of the payment after `earlier` others begins, in UTC. In a shorter month, the 31st becomes the last day. */
export function instalmentTime({ every, startOn }: Schedule, earlier: number): number {
  const start = new Date(startOn);
  if (every === "week") return start.getTime() + 7 * DAY_MS * earlier;
  const inMonth = (later: number, day: number) =>
    Date.UTC(start.getUTCFullYear(), start.getUTCMonth() + later, day);
  return Math.min(inMonth(earlier, start.getUTCDate()), inMonth(earlier + 1, 0));
}
