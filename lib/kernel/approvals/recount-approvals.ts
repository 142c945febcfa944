import { z } from "zod";
import { defineCommand } from "../command";
import { recountOf, revalidate } from "../intents/due";
import { moveIntent, movesIntent } from "../intents/lifecycle";
import { intentIdSchema } from "../intents/open-intent";
import { refuse, type Refusal } from "../refusal";

const schema = z.strictObject({ kind: z.literal("intent.recount"), intent: intentIdSchema });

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
    if (status === "held" && intent.batchVerdict)
      Object.assign(intent, { batchVerdict: undefined, approvals: [] });
    moveIntent(state, intent, status);
  },
});
