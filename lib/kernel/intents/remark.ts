import { z } from "zod";
import { digestSchema, idSchema } from "../catalogue/names";
import { defineCommand, type Context } from "../command";
import { intentKey } from "../history";
import { refuse, type Refusal } from "../refusal";
import type { RealmState } from "../state";
import { intentIdSchema } from "./proposal";

// These commands bear on no authority, so they name a person but carry no signature.

export const remarkSchema = z.strictObject({ intent: intentIdSchema, by: idSchema });
const reviewKey = (intent: string) => `flag ${intent}`;

export function checkRemark(
  state: RealmState,
  { intent, by }: z.infer<typeof remarkSchema>,
  { history }: Context,
) {
  if (state.people.get(by)?.suspended !== false)
    return refuse("forbidden", "unknown_person", "Only a person in good standing can do this");
  return history.get(intentKey(intent))
    ? undefined
    : refuse("absent", "not_found", "There is no such intent");
}

/** A comment between people. The agent never sees it. */
export const commentOnIntent = defineCommand({
  schema: remarkSchema.extend({ kind: z.literal("intent.comment"), note: digestSchema }),
  type: "intent.commented",
  intent: ({ intent }) => intent,
  reads: (_state, { intent }) => [intentKey(intent)],
  attachments: ({ note }) => [note],
  decide: (state, command, context): { noted: true } | Refusal =>
    checkRemark(state, command, context) ?? { noted: true },
  apply: () => undefined,
});

export const FLAG_VERDICTS = ["in_order", "concern"] as const;

/** The one review, after the fact, of an intent that a `@flag` rule marked. */
export const reviewFlag = defineCommand({
  schema: remarkSchema.extend({
    kind: z.literal("flag.review"),
    verdict: z.enum(FLAG_VERDICTS),
    note: digestSchema.optional(),
  }),
  type: "flag.reviewed",
  intent: ({ intent }) => intent,
  reads: (_state, { intent }) => [intentKey(intent), reviewKey(intent)],
  attachments: ({ note }) => [note],
  decide(state, command, context): { noted: true } | Refusal {
    if (context.history.get(reviewKey(command.intent)))
      return refuse("conflict", "already_reviewed", "Somebody has already reviewed this intent");
    if (command.verdict === "concern" && !command.note)
      return refuse("invalid", "reason_needed", "Say what the concern is", "note");
    return checkRemark(state, command, context) ?? { noted: true };
  },
  remember: (history, _state, { command }) => history.set(reviewKey(command.intent), {}),
  apply: () => undefined,
});
