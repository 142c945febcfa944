import { z } from "zod";
import { calendarSchema, isBusinessDay, WEEKDAYS } from "./calendar";
import { DAY_MS, weekdayOf } from "./day";

const MINUTE_MS = 60_000;
const HOUR_MS = 3_600_000;

/** The realm's own clock and business days, which rules read as `context.time`. */
export const realmCalendarSchema = calendarSchema
  .pick({ timeZone: true, weekend: true, system: true, holidays: true })
  .extend({
    /** From each instant on, by how many minutes the zone is ahead of UTC. Hosts disagree on that, so it is signed. */
    offsets: z
      .array(z.tuple([z.int().min(0), z.int().min(-720).max(840)]))
      .max(500)
      .refine(
        (offsets) => offsets[0]?.[0] === 0 && offsets.slice(1).every(([from], at) => from > offsets[at]![0]),
        "The offsets start at 0 and are in order of time",
      ),
  });

export type RealmCalendar = z.infer<typeof realmCalendarSchema>;

export const UTC_CALENDAR: RealmCalendar = {
  timeZone: "UTC",
  weekend: ["sat", "sun"],
  holidays: [],
  offsets: [[0, 0]],
};

export const localTimeSchema = z.strictObject({
  hour: z.int().min(0).max(23),
  weekday: z.enum(WEEKDAYS),
  businessDay: z.boolean(),
});

export type LocalTime = z.infer<typeof localTimeSchema>;

// Every decision asks, and closing days are slow to work out. Clocks change only on a whole minute.
const latest = new WeakMap<RealmCalendar, { minute: number; local: LocalTime }>();

export function localTimeAt(calendar: RealmCalendar, time: number): LocalTime {
  const minute = Math.floor(time / MINUTE_MS);
  const known = latest.get(calendar);
  if (known?.minute === minute) return known.local;
  const [, offset] = calendar.offsets.findLast(([from]) => from <= minute * MINUTE_MS)!;
  const wallMs = (minute + offset) * MINUTE_MS;
  const day = new Date(wallMs).toISOString().slice(0, 10);
  const local = {
    hour: Math.floor((wallMs % DAY_MS) / HOUR_MS),
    weekday: WEEKDAYS[weekdayOf(day)]!,
    businessDay: isBusinessDay(calendar, day),
  };
  latest.set(calendar, { minute, local });
  return local;
}
