import { z } from "zod";
import { rememberExecution } from "../bank/executions";
import { digestSchema } from "../catalogue/names";
import { defineCommand } from "../command";
import { refuse } from "../refusal";
import { moveIntent, movesIntent } from "./lifecycle";
import { intentIdSchema, type Status } from "./open-intent";
import { tallyKeysOf } from "./tallies";

export const SETTLEMENTS = ["submitted", "accepted", "booked", "rejected", "returned"] as const;
export type Settlement = (typeof SETTLEMENTS)[number];

const schema = z.strictObject({
  code: z
    .string()
    .regex(/^\w{1,64}$/)
    .optional(),
  intent: intentIdSchema,
  kind: z.literal("intent.settle"),
  /** The digest of the attachment that holds the connector's answer. */
  result: digestSchema.optional(),
  settlement: z.enum(SETTLEMENTS).optional(),
  status: z.enum(["executed", "failed", "unknown"]),
});

/** What the connector answered. `failed` is only ever a definite refusal, since it gives the limits back. */
export const settleIntent = defineCommand<z.infer<typeof schema>, { status: Status; late?: true }>({
  schema,
  type: "intent.settled",
  ...movesIntent,
  reads(state, command) {
    // Only a failure gives the business key back.
    const proposal = state.intents.get(command.intent)?.proposal;
    const kept = proposal && command.status !== "failed" && tallyKeysOf(state, proposal).key;
    return movesIntent.reads(state, command).filter((key) => key !== kept);
  },
  attachments: ({ result }) => [result],
  decide(state, { intent, status, code }) {
    const { status: before, resolution } = state.intents.get(intent) ?? {};
    if (code === "resolved_by_admins" && resolution !== status)
      return refuse("forbidden", "not_resolved", "Two admins have not signed this outcome");
    if (before === "executing") return { status };
    if (before === "unknown" && status !== "unknown") return { status, late: true };
    return refuse("conflict", "not_executing", "This intent has no spent token that awaits an outcome");
  },
  remember(history, state, entry) {
    const { intent, status, settlement } = entry.command;
    movesIntent.remember(history, state, entry);
    if (status === "unknown") return;
    rememberExecution(
      history,
      state,
      state.intents.get(intent)!.proposal,
      status === "failed" ? status : settlement,
    );
  },
  apply: (state, { command, outcome }) =>
    moveIntent(state, state.intents.get(command.intent)!, outcome.status),
});
