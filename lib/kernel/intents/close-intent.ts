import { z } from "zod";
import { defineCommand } from "../command";
import { refuse } from "../refusal";
import { canBeClosed, revalidate, type Ending } from "./due";
import { moveIntent, movesIntent } from "./lifecycle";
import { intentIdSchema } from "./open-intent";

const schema = z.strictObject({
  kind: z.literal("intent.close"),
  intent: intentIdSchema,
  by: z.enum(["agent", "realm"]),
});

/** Ends an intent whose token is unspent: because its agent withdrew it, or because it can never execute. */
export const closeIntent = defineCommand<z.infer<typeof schema>, Ending>({
  schema,
  type: "intent.closed",
  ...movesIntent,
  decide(state, command, { time }) {
    const intent = state.intents.get(command.intent);
    if (!intent || !canBeClosed(intent)) {
      return refuse(
        "conflict",
        "not_cancellable",
        "The intent is already final, or its token has been spent",
      );
    }
    if (command.by === "agent") return { status: "cancelled", ground: { code: "cancelled_by_agent" } };
    const end = revalidate(state, intent, time);
    return "ground" in end ? end : refuse("conflict", "still_open", "Nothing has ended this intent");
  },
  apply: (state, { command, outcome }) =>
    moveIntent(state, state.intents.get(command.intent)!, outcome.status),
});
