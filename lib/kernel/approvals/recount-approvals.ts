import { z } from "zod";
import { defineCommand } from "../command";
import { releaseTimeOf } from "../intents/delay";
import { moveIntent, movesIntent } from "../intents/lifecycle";
import type { CheckedIntent } from "../intents/normal-form";
import type { OpenIntent } from "../intents/open-intent";
import { intentIdSchema } from "../intents/proposal";
import { revalidate } from "../intents/revalidate";
import { refuse, type Refusal } from "../refusal";
import type { RealmState } from "../state";
import { isApproved } from "./approval-request";
import { needsPeople } from "./obligation";

const schema = z.strictObject({ kind: z.literal("intent.recount"), intent: intentIdSchema });

/** The status that its approvals now call for, if a batch's vote has met them or one of them has lapsed. */
export function recountOf(state: RealmState, intent: OpenIntent, checked: CheckedIntent, time: number) {
  const { status, approvals, obligations, batchNeeds } = intent;
  if (approvals.length === 0 || !needsPeople(obligations)) return undefined;
  if (isApproved(state, intent, checked))
    return status === "held" && releaseTimeOf(intent) > time ? "scheduled" : undefined;
  return status === "scheduled" || (status === "held" && batchNeeds) ? "held" : undefined;
}

/** Moves an intent between waiting for people and waiting for its date, when no vote of its own did. */
export const recountApprovals = defineCommand<z.infer<typeof schema>, { status: "held" | "scheduled" }>({
  schema,
  type: (_command, { status }) => (status === "held" ? "intent.reopened" : "intent.scheduled"),
  ...movesIntent,
  decide(state, command, { time }): { status: "held" | "scheduled" } | Refusal {
    const intent = state.intents.get(command.intent);
    const checked = intent && revalidate(state, intent, time);
    const status = checked && !("ground" in checked) && recountOf(state, intent, checked, time);
    return status
      ? { status }
      : refuse("conflict", "not_ready", "The intent's status agrees with its approvals");
  },
  apply(state, { command, outcome: { status } }) {
    const intent = state.intents.get(command.intent)!;
    // A batch's approvals were counted for the batch, so its line starts afresh.
    if (status === "held" && intent.batchNeeds)
      Object.assign(intent, { batchNeeds: undefined, approvals: [] });
    moveIntent(state, intent, status);
  },
});
