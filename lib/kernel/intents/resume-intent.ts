import { z } from "zod";
import { defineCommand } from "../command";
import { refuse, type Refusal } from "../refusal";
import { applyRuling, movesIntent } from "./lifecycle";
import type { OpenIntent, Ruling } from "./open-intent";
import { factsSchema, intentIdSchema } from "./proposal";
import { ruleOn } from "./propose-intent";
import { revalidate } from "./revalidate";
import { tallyReads } from "./tallies";

const schema = z.strictObject({
  kind: z.literal("intent.resume"),
  intent: intentIdSchema,
  payee: factsSchema.shape.payee,
  sameAccount: factsSchema.shape.sameAccount,
});

type Resume = z.infer<typeof schema>;

const withPayee = ({ proposal }: OpenIntent, { payee, sameAccount }: Resume) => ({
  ...proposal,
  facts: { payee, sameAccount, window: proposal.facts?.window },
});

/** Decides a payment that waited for its payee, as if it had just been proposed. */
export const resumeIntent = defineCommand<Resume, Ruling>({
  schema,
  type: "intent.redecided",
  ...movesIntent,
  reads(state, command) {
    const intent = state.intents.get(command.intent);
    return [...movesIntent.reads(state, command), ...tallyReads(state, intent && withPayee(intent, command))];
  },
  decide(state, command, context): Ruling | Refusal {
    const intent = state.intents.get(command.intent);
    const proposed = intent?.proposal.facts?.proposedPayee;
    if (!proposed || "ground" in revalidate(state, intent, context.time))
      return refuse("conflict", "not_ready", "This intent is not waiting for a payee");
    // The id may have gone to somebody else.
    if ((state.payees.get(proposed.id)?.account ?? proposed.account) !== proposed.account)
      return { status: "denied", policy: state.policy.version, grounds: [{ code: "payee_changed" }] };
    return ruleOn(
      state,
      { proposal: withPayee(intent, command), provenance: intent.provenance, time: intent.time },
      context,
    );
  },
  apply(state, { command, outcome, index, time }) {
    const intent = state.intents.get(command.intent)!;
    intent.proposal = withPayee(intent, command);
    applyRuling(state, intent, outcome, { index, time });
  },
});
