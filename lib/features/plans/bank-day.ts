import { ALWAYS_OPEN } from "../../kernel/calendar/calendar";
import type { Day } from "../../kernel/calendar/day";
import { calendarOf } from "../../kernel/intents/dates";
import { currentOperation } from "../../kernel/lookup";
import type { RealmState } from "../../kernel/state";
import { dayAt } from "../../kernel/versions/host-time-zones";

/** The date at the bank that performs `payments.send`, so that a plan's days are those of `executeOn`. */
export function bankDayAt(state: RealmState, time: number): Day {
  const paying = currentOperation(state, "payments.send");
  return dayAt((paying ? calendarOf(state, paying.definition) : ALWAYS_OPEN).timeZone, time);
}
