import { batchOf } from "../batches/lines";
import type { OpenIntent } from "../intents/open-intent";
import type { RealmState } from "../state";
import type { EscalationStage } from "./state";

/** A reminder falls due when half of the time for approval is left, and escalation at a quarter. */
export function escalationStageDue(
  { settings }: RealmState,
  { chased, waitingSince, deadline }: Pick<OpenIntent, "chased" | "waitingSince" | "deadline">,
  time: number,
): EscalationStage | undefined {
  const left = deadline - time;
  // A bank's cut-off shortens the time. An agent must not be able to reach the escalation group by its date alone.
  const whole = Math.min(settings.approvalSeconds * 1000, deadline - waitingSince);
  if (chased === undefined) return left * 2 <= whole ? "reminded" : undefined;
  return chased === "reminded" && left * 4 <= whole ? "escalated" : undefined;
}

/** The stage that is due for an intent. That of a batch's lines is the batch's. */
export function escalationOfIntent(state: RealmState, intent: OpenIntent, time: number) {
  const waitsAlone =
    intent.status === "held" && !intent.ending && !intent.batchNeeds && !batchOf(state, intent.proposal);
  return waitsAlone ? escalationStageDue(state, intent, time) : undefined;
}
