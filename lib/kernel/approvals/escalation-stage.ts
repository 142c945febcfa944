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
