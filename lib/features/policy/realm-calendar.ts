import { isTimeZone } from "../../formats/bank-days";
import { offsetsOf } from "../../formats/zone-offsets";
import type { RealmCalendar } from "../../kernel/calendar/realm-calendar";
import { canonical } from "../../kernel/crypto/canonical";
import { isRefusal, refuse, type Refusal } from "../../kernel/refusal";

const invalid = (message: string) => refuse("invalid", "invalid_change", message, "calendar.timeZone");

/** A zone's name with this host's account of its clocks. */
export function zoneNamed(timeZone: unknown): Pick<RealmCalendar, "timeZone" | "offsets"> | Refusal {
  return typeof timeZone === "string" && isTimeZone(timeZone)
    ? { timeZone, offsets: offsetsOf(timeZone) }
    : invalid("Use an IANA time zone, as in Europe/Berlin");
}

/** Signers read only the zone's name, so the offsets must be that zone's. */
export function checkCalendar({ timeZone, offsets }: RealmCalendar): Refusal | undefined {
  const zone = zoneNamed(timeZone);
  if (isRefusal(zone)) return zone;
  return canonical(zone.offsets) === canonical(offsets)
    ? undefined
    : invalid(`This server has other changes of clock for ${timeZone}. Propose the time zone again`);
}
