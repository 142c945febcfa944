import { z } from "zod";
import { timeOfDaySchema } from "./calendar";
import { DAY_MS, type Day } from "./day";

const HOUR_MS = 3_600_000;

/** One day at a bank, as the gateway resolved it under the calendar of the moment. */
export const loggedWindowSchema = z.strictObject({
  timeZone: z.string().max(64),
  /** Absent means midnight. */
  cutOff: timeOfDaySchema.optional(),
  opensAt: z.int(),
  closesAt: z.int(),
});

export type LoggedWindow = z.infer<typeof loggedWindowSchema>;

export const cutOffMs = (cutOff: string | undefined) =>
  cutOff === undefined ? DAY_MS : Date.parse(`1970-01-01T${cutOff}:00Z`);

/** No zone is over 14 hours from UTC, and none moves its clocks by over two, so a signed day cannot be moved. */
export function isWindowOf({ opensAt, closesAt, cutOff }: LoggedWindow, day: Day): boolean {
  return (
    Math.abs(opensAt - Date.parse(day)) <= 14 * HOUR_MS &&
    Math.abs(closesAt - opensAt - cutOffMs(cutOff)) <= 2 * HOUR_MS
  );
}

/** Whether a clock in some zone shows this day. An hour is spared for a request that waited over midnight. */
export function isTodaySomewhere(day: Day, time: number): boolean {
  const sinceMidnight = time - Date.parse(day);
  return sinceMidnight >= -14 * HOUR_MS && sinceMidnight <= DAY_MS + 13 * HOUR_MS;
}
