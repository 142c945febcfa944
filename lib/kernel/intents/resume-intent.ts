import { z } from "zod";
import { defineCommand } from "../command";
import { refuse, type Refusal } from "../refusal";
import { applyRuling, movesIntent } from "./lifecycle";
import type { OpenIntent, Ruling } from "./open-intent";
import { factsSchema, intentIdSchema, type Facts } from "./proposal";
import { ruleOn } from "./propose-intent";
import { revalidate } from "./revalidate";

const schema = z.strictObject({
  kind: z.literal("intent.resume"),
  intent: intentIdSchema,
  payee: factsSchema.shape.payee,
});

const withPayee = ({ proposal }: OpenIntent, payee: Facts["payee"]) => ({
  ...proposal,
  facts: { payee, window: proposal.facts?.window },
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
    return ruleOn(
      state,
      { proposal: withPayee(intent, payee), provenance: intent.provenance, time: intent.time },
      context,
    );
  },
  apply(state, { command: { intent: id, payee }, outcome, index, time }) {
    const intent = state.intents.get(id)!;
    intent.proposal = withPayee(intent, payee);
    applyRuling(state, intent, outcome, { index, time });
  },
});
