import { z } from "zod";
import { defineChange } from "../change";
import { realmCalendarSchema } from "./realm-calendar";

export const setCalendar = defineChange({
  schema: z.strictObject({ kind: z.literal("calendar.set"), calendar: realmCalendarSchema }),
  since: 2,
  type: "calendar.set",
  targets: () => ["calendar"],
  check: () => undefined,
  apply: (state, { calendar }) => void (state.calendar = calendar),
});
