import { z } from "zod";
import { DAY_MS } from "../../calendar/day";

const daySchema = z.iso.date();

export const isDay = (text: unknown): text is string => daySchema.safeParse(text).success;

/** Undefined outside the years 0000 to 9999. */
export function plusDays(day: string, days: number): string | undefined {
  const later = new Date(Date.parse(day) + days * DAY_MS).toJSON()?.slice(0, 10);
  return isDay(later) ? later : undefined;
}

/** The first or, for 0, the day before the first of the month that is `months` after this day's. */
function dayOfMonth(day: string, months: number, date: 0 | 1): string | undefined {
  const moved = new Date(day);
  moved.setUTCMonth(moved.getUTCMonth() + months, date);
  const text = moved.toJSON()?.slice(0, 10);
  return isDay(text) ? text : undefined;
}

export const startOfMonth = (day: string, months: number) => dayOfMonth(day, months, 1);
export const endOfMonth = (day: string, months: number) => dayOfMonth(day, months + 1, 0);
export const daysUntil = (day: string, later: string) => (Date.parse(later) - Date.parse(day)) / DAY_MS;
