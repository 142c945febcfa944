import { z } from "zod";
import { labelSchema } from "../catalogue/names";
import { defineChange } from "../change";
import { refuse } from "../refusal";
import type { RealmState } from "../state";
import { intentIdSchema } from "./proposal";

export const MAX_RESOLVED_AT_ONCE = 500;

const resolution = {
  status: z.enum(["executed", "failed"]),
  /** How they know, such as the bank's case number. It is logged in the clear. */
  evidence: labelSchema,
};

const targetOf = (intent: string) => `outcome ${intent}`;

/** An outcome that has become known may contradict the evidence, so it stops the whole change. */
function checkUnknown({ intents }: RealmState, ids: string[]) {
  const known = ids.find((id) => intents.get(id)?.status !== "unknown");
  return known
    ? refuse("conflict", "not_unknown", `The outcome of intent ${known} is not unknown`)
    : undefined;
}

function resolve({ intents }: RealmState, ids: string[], status: "executed" | "failed"): void {
  for (const id of ids) intents.get(id)!.resolution = status;
}

/** Two people say what became of actions whose connectors never did. Their settlements follow at once. */
export const resolveOutcomes = defineChange({
  schema: z.strictObject({
    kind: z.literal("outcomes.resolve"),
    intents: z
      .array(intentIdSchema)
      .min(1, "Choose at least one intent")
      .max(MAX_RESOLVED_AT_ONCE, `One change resolves at most ${MAX_RESOLVED_AT_ONCE} intents`)
      .refine((ids) => new Set(ids).size === ids.length, "An intent is listed twice"),
    ...resolution,
  }),
  since: 2,
  type: "outcome.resolved",
  targets: ({ intents }) => intents.map(targetOf),
  check: (state, { intents }) => checkUnknown(state, intents),
  apply: (state, { intents, status }) => resolve(state, intents, status),
});

/** The same for one intent, as version 1 had it. */
export const resolveOutcome = defineChange({
  schema: z.strictObject({ kind: z.literal("outcome.resolve"), intent: intentIdSchema, ...resolution }),
  type: "outcome.resolved",
  targets: ({ intent }) => [targetOf(intent)],
  check: (state, { intent }) => checkUnknown(state, [intent]),
  apply: (state, { intent, status }) => resolve(state, [intent], status),
});
