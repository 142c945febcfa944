import { z } from "zod";
import { digestSchema } from "../catalogue/names";
import { defineCommand } from "../command";
import { refuse, type Refusal } from "../refusal";
import { moveIntent } from "./lifecycle";
import { intentIdSchema } from "./proposal";
import { keepHandle } from "./settle-intent";

/** The connector has taken the action, and its outcome is to come. From now on it is only looked up. */
export const acceptIntent = defineCommand({
  schema: z.strictObject({
    handle: digestSchema.optional(),
    intent: intentIdSchema,
    kind: z.literal("intent.accept"),
    result: digestSchema.optional(),
  }),
  since: 2,
  type: "intent.accepted",
  intent: (command) => command.intent,
  attachments: ({ result, handle }) => [result, handle],
  decide(state, command): { status: "executing"; late?: true } | Refusal {
    const { status, pendingSince, resolution } = state.intents.get(command.intent) ?? {};
    if (status === "executing" && pendingSince === undefined) return { status };
    if (status === "unknown" && !resolution) return { status: "executing", late: true };
    return refuse("conflict", "not_executing", "This intent has no spent token that awaits an answer");
  },
  apply(state, { command, index, time }) {
    const intent = state.intents.get(command.intent)!;
    intent.pendingSince = time;
    keepHandle(intent, command.handle, index);
    moveIntent(state, intent, "executing");
  },
});
