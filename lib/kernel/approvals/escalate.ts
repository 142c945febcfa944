import { z } from "zod";
import { escalationOfBatch } from "../batches/approval-request";
import { defineCommand } from "../command";
import { intentIdSchema } from "../intents/proposal";
import { refuse, type Refusal } from "../refusal";
import { escalationOfIntent } from "./escalation-stage";
import type { EscalationStage } from "./state";

const schema = z.strictObject({
  kind: z.literal("vote.chase"),
  subject: z.strictObject({ kind: z.enum(["intent", "batch"]), id: intentIdSchema }),
});

/** Logs a reminder or an escalation. Neither approves anything, or moves the deadline. */
export const escalate = defineCommand<z.infer<typeof schema>, { chased: EscalationStage }>({
  schema,
  type: ({ subject }, { chased }) => `${subject.kind}.${chased}`,
  intent: ({ subject }) => (subject.kind === "intent" ? subject.id : undefined),
  decide(state, { subject: { kind, id } }, { time }): { chased: EscalationStage } | Refusal {
    const [intent, batch] = [state.intents.get(id), state.batches.get(id)];
    const chased =
      kind === "intent"
        ? intent && escalationOfIntent(state, intent, time)
        : batch && escalationOfBatch(state, batch, time);
    return chased ? { chased } : refuse("conflict", "not_ready", "No reminder or escalation is due");
  },
  apply(state, { command: { subject }, outcome }) {
    (subject.kind === "intent" ? state.intents : state.batches).get(subject.id)!.chased = outcome.chased;
  },
});
