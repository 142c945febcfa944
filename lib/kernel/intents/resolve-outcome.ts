import { z } from "zod";
import { labelSchema } from "../catalogue/names";
import { defineChange } from "../change";
import { refuse } from "../refusal";
import { intentIdSchema } from "./proposal";

/** Two people say what became of an action whose connector never did. Its settlement follows at once. */
export const resolveOutcome = defineChange({
  schema: z.strictObject({
    kind: z.literal("outcome.resolve"),
    intent: intentIdSchema,
    status: z.enum(["executed", "failed"]),
    /** How they know, such as the bank's case number. It is logged in the clear. */
    evidence: labelSchema,
  }),
  type: "outcome.resolved",
  targets: ({ intent }) => [`outcome ${intent}`],
  check: ({ intents }, { intent }) =>
    intents.get(intent)?.status === "unknown"
      ? undefined
      : refuse("conflict", "not_unknown", "The outcome of this intent is not unknown"),
  apply: ({ intents }, { intent, status }) => void (intents.get(intent)!.resolution = status),
});
