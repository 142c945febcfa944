import { z } from "zod";
import { defineCommand } from "../command";
import { noteObjection } from "../oversight/objections";
import { isEscalation } from "../oversight/panel";
import { refuse } from "../refusal";
import { moveIntent, movesIntent } from "./lifecycle";
import type { Ending } from "./open-intent";
import { intentIdSchema } from "./proposal";
import { canBeClosed, revalidate } from "./revalidate";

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
    if (command.by === "agent" && (state.rules < 2 || !intent.ending))
      return { status: "cancelled", ground: { code: "cancelled_by_agent" } };
    const end = revalidate(state, intent, time);
    return "ground" in end ? end : refuse("conflict", "still_open", "Nothing has ended this intent");
  },
  apply(state, { command, outcome, time }) {
    const intent = state.intents.get(command.intent)!;
    // Withdrawing what a panel did not pass must not be a way to another panel.
    if (command.by === "agent" && intent.obligations.some(isEscalation) && intent.countedAt === undefined)
      noteObjection(state, intent.proposal, time);
    moveIntent(state, intent, outcome.status);
  },
});
