import { isTimeZone } from "../../formats/bank-days";
import type { Change } from "../../kernel/all-changes";
import { refuse, type Refusal } from "../../kernel/refusal";
import type { RealmState } from "../../kernel/state";
import { checkChannel } from "../notifications/check-channel";

/** What nobody may sign although the kernel would take it, because it bears on no authority or depends on this host. */
export function checkAtDoor(state: RealmState, change: Change): Refusal | undefined {
  if (change.kind === "channel.set") return checkChannel(state, change);
  const calendar =
    change.kind === "connector.set" && "calendar" in change.connector && change.connector.calendar;
  return calendar && !isTimeZone(calendar.timeZone)
    ? refuse(
        "invalid",
        "invalid_change",
        "Use an IANA time zone, as in Europe/Berlin",
        "connector.calendar.timeZone",
      )
    : undefined;
}
