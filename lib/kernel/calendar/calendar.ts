import { z } from "zod";
import { currencySchema } from "../money/money";
import { CLOSING_DAYS } from "./closing-days";
import { weekdayOf, type Day } from "./day";

export const WEEKDAYS = ["sun", "mon", "tue", "wed", "thu", "fri", "sat"] as const;

export const timeOfDaySchema = z
  .string()
  .regex(/^([01]\d|2[0-3]):[0-5]\d$/, "Write a time as HH:MM, as in 15:30");

/** When a connector's bank takes payments. */
export const calendarSchema = z.strictObject({
  timeZone: z.string().max(64),
  weekend: z.array(z.enum(WEEKDAYS)).max(6).default(["sat", "sun"]),
  system: z.enum(Object.keys(CLOSING_DAYS) as (keyof typeof CLOSING_DAYS)[]).optional(),
  /** Closing days beyond those of `system`. */
  holidays: z.array(z.iso.date("Write a day as YYYY-MM-DD")).max(400).default([]),
  /** The local time after which the bank takes nothing more for that day. Absent means midnight. */
  cutOff: timeOfDaySchema.optional(),
  cutOffByCurrency: z.record(currencySchema, timeOfDaySchema).default({}),
});

export type Calendar = z.infer<typeof calendarSchema>;

/** For a connector that declares no calendar. */
export const ALWAYS_OPEN: Calendar = { timeZone: "UTC", weekend: [], holidays: [], cutOffByCurrency: {} };

export function isBusinessDay(
  { weekend, system, holidays }: Pick<Calendar, "weekend" | "system" | "holidays">,
  day: Day,
): boolean {
  if (weekend.includes(WEEKDAYS[weekdayOf(day)]!) || holidays.includes(day)) return false;
  return !system || !CLOSING_DAYS[system](Number(day.slice(0, 4))).includes(day);
}

export const cutOffOf = (calendar: Calendar, currency: string | undefined) =>
  (currency && calendar.cutOffByCurrency[currency]) || calendar.cutOff;
