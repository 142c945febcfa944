import { addDays, type Day } from "../kernel/calendar/day";
import { dayAt, instantAt } from "../kernel/versions/host-time-zones";

/** When something ends that lasts through the whole of `lastDay`. */
export const endOfDay = (timeZone: string, lastDay: Day) => instantAt(timeZone, addDays(lastDay, 1), "00:00");

/** The last day on which something that ends at `expires` can be used. */
export const lastDayBefore = (timeZone: string, expires: number) => dayAt(timeZone, expires - 1);
