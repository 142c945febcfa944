import { z } from "zod";
import { checkAuthority, isReason } from "../checks/authority";
import { assess } from "../checks/safeguards";
import { defineCommand } from "../command";
import { canonical } from "../crypto/canonical";
import { isUnscreened, waitsForScreening } from "../payees/screening";
import { refuse, type Refusal } from "../refusal";
import { applyRuling, movesIntent } from "./lifecycle";
import type { OpenIntent, Ruling } from "./open-intent";
import { factsSchema, intentIdSchema } from "./proposal";
import { canBeMintedAgain, revalidate } from "./revalidate";
import { withNameCheck } from "./risk-score";
import { waitFor } from "./ruling";
import { isWaiting } from "./status";

export const NOTHING_NEW = "nothing_new";

/** The digest that an intent's checks are about: its payee's details, or its bank record's. */
export const checkedDetailsOf = ({ findings, proposal }: OpenIntent) =>
  findings.payee ?? proposal.facts?.record?.details;

const schema = z.strictObject({
  kind: z.literal("intent.recheck"),
  intent: intentIdSchema,
  payee: factsSchema.shape.payee.unwrap().omit({ down: true }),
});

/** Decides a waiting intent again because its payee's name check or screening now says something else, or is no longer needed. */
export const recheckPayee = defineCommand<z.infer<typeof schema>, Ruling>({
  schema,
  type: "intent.redecided",
  ...movesIntent,
  decide(state, { intent: id, payee }, context): Ruling | Refusal {
    const intent = state.intents.get(id);
    const checked =
      intent && (isWaiting(intent.status) || canBeMintedAgain(state, intent))
        ? revalidate(state, intent, context.time)
        : undefined;
    if (!intent || !checked || "ground" in checked || checkedDetailsOf(intent) !== payee.details)
      return refuse("conflict", NOTHING_NEW, "No intent that waits has this payee");
    if (state.rules >= 2 && checked.record && !payee.country)
      return refuse("invalid", "invalid_command", "The checks of a beneficiary give its country");
    const isWaived = waitsForScreening(intent) && !isUnscreened(state, checked);
    if (!isWaived && canonical(payee) === canonical(intent.proposal.facts?.payee ?? null))
      return refuse("conflict", NOTHING_NEW, "The checks say what they said before");

    const proposal = { ...intent.proposal, facts: { ...intent.proposal.facts, payee } };
    const risk = withNameCheck(intent.findings.risk, payee.nameCheck, state.policy.weights);
    const findings = { ...intent.findings, risk };
    const rechecked = checkAuthority(state, { ...intent, proposal, batchNeeds: undefined }, context.time);
    const assessment = isReason(rechecked)
      ? { grounds: [rechecked] }
      : assess(state, rechecked, findings, context);
    if ("grounds" in assessment)
      return { status: "denied", policy: state.policy.version, findings, grounds: assessment.grounds };
    return { ...waitFor(state, proposal, assessment.obligations, context.time), findings };
  },
  apply(state, { command: { intent: id, payee }, outcome, index, time }) {
    const intent = state.intents.get(id)!;
    intent.proposal = { ...intent.proposal, facts: { ...intent.proposal.facts, payee } };
    applyRuling(state, intent, outcome, { index, time });
  },
});
