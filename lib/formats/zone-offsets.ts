import { DAY_MS } from "../kernel/calendar/day";
import type { RealmCalendar } from "../kernel/calendar/realm-calendar";
import { wallClockMs } from "../kernel/versions/host-time-zones";

const [FROM, UNTIL] = [Date.UTC(2025, 0), Date.UTC(2075, 0)];
const MINUTE_MS = 60_000;
// No zone changes its clocks twice within this time.
const STEP_MS = 14 * DAY_MS;

/** A zone's changes of clock over fifty years, by this host's time-zone data. The zone must exist. */
export function offsetsOf(timeZone: string): RealmCalendar["offsets"] {
  const offsetAt = (time: number) => (wallClockMs(timeZone, time) - time) / MINUTE_MS;
  const offsets: RealmCalendar["offsets"] = [[0, offsetAt(FROM)]];
  for (let end = FROM + STEP_MS; end < UNTIL; end += STEP_MS) {
    const offset = offsetAt(end);
    if (offset === offsets.at(-1)![1]) continue;
    let [before, after] = [end - STEP_MS, end];
    while (after - before > MINUTE_MS) {
      const middle = before + Math.floor((after - before) / MINUTE_MS / 2) * MINUTE_MS;
      if (offsetAt(middle) === offset) after = middle;
      else before = middle;
    }
    offsets.push([after, offset]);
  }
  return offsets;
}
