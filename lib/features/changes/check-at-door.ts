import type { Gateway } from "../../engine/gateway";
import { isTimeZone } from "../../formats/bank-days";
import { changeDefinition, type Change } from "../../kernel/all-changes";
import { refuse, type Refusal } from "../../kernel/refusal";
import { copyForChange } from "../../kernel/signing/copy-state";
import { startTrial } from "../../kernel/signing/trial";
import type { RealmState } from "../../kernel/state";
import { checkChannel } from "../notifications/check-channel";
import { checkRules } from "../policy/check-rules";
import { checkCalendar } from "../policy/realm-calendar";

type Checking = Pick<Gateway, "crypto" | "policy" | "now">;

/** Channels and rules depend on what earlier parts have changed. A part that the kernel refuses is left to it. */
function checkPartsAtDoor(gateway: Checking, state: RealmState, parts: Change[]): Refusal | undefined {
  const copy = copyForChange(state);
  const trial = startTrial(copy, { crypto: gateway.crypto, policy: gateway.policy, time: gateway.now() });
  for (const part of parts) {
    const fault = checkAtDoor(gateway, copy, part);
    if (fault) return fault;
    if (trial.tryPart(changeDefinition(part), part)) break;
  }
  return undefined;
}

/** What nobody may sign although the kernel would take it, because it bears on no authority or depends on this host. */
export function checkAtDoor(gateway: Checking, state: RealmState, change: Change): Refusal | undefined {
  if (change.kind === "config.apply") return checkPartsAtDoor(gateway, state, change.parts);
  if (change.kind === "policy.publish") return checkRules(gateway.policy, state, change.text);
  if (change.kind === "calendar.set") return checkCalendar(change.calendar);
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
