import { z } from "zod";
import { defineCommand } from "../command";
import { refuse, type Refusal } from "../refusal";
import { revalidate } from "./due";
import { applyRuling, movesIntent } from "./lifecycle";
import { factsSchema, intentIdSchema, type Ruling } from "./open-intent";
import { ruleOn } from "./propose-intent";

const schema = z.strictObject({
  kind: z.literal("intent.resume"),
  intent: intentIdSchema,
  payee: factsSchema.shape.payee,
});

/** Decides a payment that waited for its payee, as if it had just been proposed. */
export const resumeIntent = defineCommand<z.infer<typeof schema>, Ruling>({
  schema,
  type: "intent.redecided",
  ...movesIntent,
  decide(state, { intent: id, payee }, context): Ruling | Refusal {
    const intent = state.intents.get(id);
    const proposed = intent?.proposal.facts?.proposedPayee;
    if (!proposed || "ground" in revalidate(state, intent, context.time))
      return refuse("conflict", "not_ready", "This intent is not waiting for a payee");
    // The id may have gone to somebody else.
    if ((state.payees.get(proposed.id)?.account ?? proposed.account) !== proposed.account)
      return { status: "denied", policy: state.policy.version, grounds: [{ code: "payee_changed" }] };
    return ruleOn(state, { ...intent.proposal, facts: { payee } }, context);
  },
  apply(state, { command: { intent: id, payee }, outcome, index, time }) {
    const intent = state.intents.get(id)!;
    intent.proposal = { ...intent.proposal, facts: { payee } };
    applyRuling(state, intent, outcome, { index, time });
  },
});
