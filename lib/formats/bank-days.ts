import { isBusinessDay, type Calendar } from "../kernel/calendar/calendar";
import { addDays, type Day } from "../kernel/calendar/day";
import { dayAt, windowOf } from "../kernel/versions/host-time-zones";

export function isTimeZone(timeZone: string): boolean {
  try {
    dayAt(timeZone, 0);
    return true;
  } catch {
    return false;
  }
}

function businessDayOnOrAfter(calendar: Calendar, day: Day): Day {
  while (!isBusinessDay(calendar, day)) day = addDays(day, 1);
  return day;
}

/** The first day on which the bank would execute a payment handed over at `nowMs`. */
export function earliestDay(calendar: Calendar, nowMs: number, currency?: string): Day {
  const today = dayAt(calendar.timeZone, nowMs);
  const isInTime = nowMs < windowOf(calendar, today, currency).closesAt;
  return businessDayOnOrAfter(calendar, isInTime ? today : addDays(today, 1));
}
