import type { Reason } from "../kernel/approvals/obligation";
import { checkAuthority, isReason } from "../kernel/checks/authority";
import type { OpenIntent } from "../kernel/intents/open-intent";
import type { RealmState } from "../kernel/state";
import { freezeOn } from "../kernel/stops/freeze-on";

/** Why an intent must not be handed to its connector now. It is asked again before every attempt to send. */
export function blockOnSending(state: RealmState, intent: OpenIntent, time: number): Reason | undefined {
  const checked = checkAuthority(state, intent, time);
  return isReason(checked) ? checked : freezeOn(state, checked);
}
