import { z } from "zod";
import { realmCalendarSchema } from "../../../kernel/calendar/realm-calendar";
import { isRefusal } from "../../../kernel/refusal";
import { zoneNamed } from "../../policy/realm-calendar";
import { defineSection, isSame, type Comparison } from "../section";

const daysSchema = realmCalendarSchema.omit({ timeZone: true, offsets: true });

interface Both {
  timeZone?: string | undefined;
  businessDays?: z.infer<typeof daysSchema> | undefined;
}

/** The two headings are signed as one change. */
function compareCalendar(realm: Comparison, file: Both): void {
  const { timeZone, offsets: _offsets, ...days } = realm.state.calendar;
  const zone = zoneNamed(file.timeZone ?? timeZone);
  if (isRefusal(zone)) throw realm.fault([], zone.message);
  const calendar = { ...zone, ...(file.businessDays ?? days) };
  if (!isSame(realm.state.calendar, calendar)) realm.add({ kind: "calendar.set", calendar }, () => []);
}

export const timeZone = defineSection({
  schema: z.string(),
  compare: (_given, realm, file: Both) => compareCalendar(realm, file),
  write: ({ state }) => state.calendar.timeZone,
});

export const businessDays = defineSection({
  schema: daysSchema,
  compare: (_given, realm, file: Both) => compareCalendar(realm, file),
  write: ({ state }) => daysSchema.strip().parse(state.calendar),
});
