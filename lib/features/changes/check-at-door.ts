import { isTimeZone } from "../../formats/bank-days";
import type { Change } from "../../kernel/all-changes";
import { refuse, type Refusal } from "../../kernel/refusal";
import type { RealmState } from "../../kernel/state";
import { checkChannel } from "../notifications/check-channel";

/** A channel depends on the settings, the agents and the other channels, which earlier parts may have changed. */
function checkPartsAtDoor(state: RealmState, parts: Change[]): Refusal | undefined {
  const after = { ...state, agents: new Map(state.agents), channels: new Map(state.channels) };
  for (const part of parts) {
    const fault = checkAtDoor(after, part);
    if (fault) return fault;
    if (part.kind === "settings.set") after.settings = part.settings;
    if (part.kind === "agent.enrol")
      after.agents.set(part.id, { ...part, root: part.id, kid: "", suspended: false });
    if (part.kind === "channel.set") after.channels.set(part.channel.id, part.channel);
    if (part.kind === "channel.remove") after.channels.delete(part.id);
  }
  return undefined;
}

/** What nobody may sign although the kernel would take it, because it bears on no authority or depends on this host. */
export function checkAtDoor(state: RealmState, change: Change): Refusal | undefined {
  if (change.kind === "config.apply") return checkPartsAtDoor(state, change.parts);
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
