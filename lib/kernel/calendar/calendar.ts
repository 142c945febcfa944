import { z } from "zod";
import { currencySchema } from "../money/money";
import { CLOSING_DAYS } from "./closing-days";
import { addDays, dayAt, instantAt, weekdayOf, type Day } from "./day";

const WEEKDAYS = ["sun", "mon", "tue", "wed", "thu", "fri", "sat"] as const;

function isTimeZone(timeZone: string): boolean {
  try {
    dayAt(timeZone, 0);
    return true;
  } catch {
    return false;
  }
}

const timeSchema = z.string().regex(/^([01]\d|2[0-3]):[0-5]\d$/, "Write a time as HH:MM, as in 15:30");

/** When a connector's bank takes payments. */
export const calendarSchema = z.strictObject({
  timeZone: z.string().max(64).refine(isTimeZone, "Use an IANA time zone, as in Europe/Berlin"),
  weekend: z.array(z.enum(WEEKDAYS)).max(6).default(["sat", "sun"]),
  system: z.enum(Object.keys(CLOSING_DAYS) as (keyof typeof CLOSING_DAYS)[]).optional(),
  /** Closing days beyond those of `system`. */
  holidays: z.array(z.iso.date("Write a day as YYYY-MM-DD")).max(400).default([]),
  /** The local time after which the bank takes nothing more for that day. Absent means midnight. */
  cutOff: timeSchema.optional(),
  cutOffByCurrency: z.record(currencySchema, timeSchema).default({}),
});

export type Calendar = z.infer<typeof calendarSchema>;

/** For a connector that declares no calendar. */
export const ALWAYS_OPEN: Calendar = { timeZone: "UTC", weekend: [], holidays: [], cutOffByCurrency: {} };

export function isBusinessDay({ weekend, system, holidays }: Calendar, day: Day): boolean {
  if (weekend.includes(WEEKDAYS[weekdayOf(day)]!) || holidays.includes(day)) return false;
  return !system || !CLOSING_DAYS[system](Number(day.slice(0, 4))).includes(day);
}

function businessDayOnOrAfter(calendar: Calendar, day: Day): Day {
  while (!isBusinessDay(calendar, day)) day = addDays(day, 1);
  return day;
}

/** The instants between which a payment for `day` can be handed to the bank. `closesAt` is too late. */
export function windowOf(calendar: Calendar, day: Day, currency?: string) {
  const { timeZone, cutOffByCurrency } = calendar;
  const cutOff = (currency && cutOffByCurrency[currency]) || calendar.cutOff;
  return {
    opensAt: instantAt(timeZone, day, "00:00"),
    closesAt: cutOff ? instantAt(timeZone, day, cutOff) : instantAt(timeZone, addDays(day, 1), "00:00"),
  };
}

/** The first day on which the bank would execute a payment handed over at `nowMs`. */
export function earliestDay(calendar: Calendar, nowMs: number, currency?: string): Day {
  const today = dayAt(calendar.timeZone, nowMs);
  const isInTime = nowMs < windowOf(calendar, today, currency).closesAt;
  return businessDayOnOrAfter(calendar, isInTime ? today : addDays(today, 1));
}
