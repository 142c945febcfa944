import { z } from "zod";
import { DAY_MS } from "../../calendar/day";

const daySchema = z.iso.date();

export const isDay = (text: unknown): text is string => daySchema.safeParse(text).success;

/** Undefined outside the years 0000 to 9999. */
export function plusDays(day: string, days: number): string | undefined {
  const later = new Date(Date.parse(day) + days * DAY_MS).toJSON()?.slice(0, 10);
  return isDay(later) ? later : undefined;
}
