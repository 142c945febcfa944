import { z } from "zod";
import { digestSchema, idSchema } from "../catalogue/names";
import { defineCommand } from "../command";
import { intentKey } from "../history";
import { intentIdSchema } from "../intents/proposal";
import { refuse, type Refusal } from "../refusal";
import { planIdSchema } from "./open-plan";
import { stepIntentId } from "./request";

export const EFFECT_HANDLERS = ["admin", "approver"] as const;

export const notStanding = refuse(
  "conflict",
  "not_standing",
  "This is not an effect that a plan left standing",
);

const handledKey = (intent: string) => `effect ${intent}`;

/**
 * A person's word that an effect which its plan did not undo has been dealt with. Like a comment it bears on no
 * authority, so it names them but carries no signature.
 */
export const handleEffect = defineCommand({
  schema: z.strictObject({
    kind: z.literal("effect.handle"),
    plan: planIdSchema,
    step: z.int().min(0),
    /** The intent of that step. */
    effect: intentIdSchema,
    by: idSchema,
    /** The digest of the attachment that says what was done. */
    note: digestSchema,
  }),
  since: 2,
  type: "effect.handled",
  reads: (_state, { effect }) => [intentKey(effect), handledKey(effect)],
  attachments: ({ note }) => [note],
  decide(state, { plan, step, effect, by }, context): { noted: true } | Refusal {
    const person = state.people.get(by);
    if (person?.suspended !== false || !EFFECT_HANDLERS.some((role) => person.roles.includes(role)))
      return refuse(
        "forbidden",
        "not_eligible",
        "Only an admin or an approver can mark an effect as dealt with",
      );
    const isStep =
      effect === stepIntentId(context, state, plan, step) && context.history.get(intentKey(effect));
    if (!isStep || state.plans.has(plan)) return notStanding;
    return context.history.get(handledKey(effect))
      ? refuse("conflict", "already_dealt_with", "Somebody has already marked this effect as dealt with")
      : { noted: true };
  },
  remember: (history, _state, { command }) => history.set(handledKey(command.effect), {}),
  apply: () => undefined,
});
