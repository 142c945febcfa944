import { z } from "zod";
import { needsPeople } from "../approvals/obligation";
import { defineCommand } from "../command";
import { assess } from "../intents/assess";
import { isReady, revalidate } from "../intents/due";
import { applyRuling, movesIntent } from "../intents/lifecycle";
import { intentIdSchema, type Ruling } from "../intents/open-intent";
import { authorize, waitFor } from "../intents/ruling";
import { unmetBy } from "../intents/spendable";
import { failedDuplicateCount, talliesOf, tallyKeysOf } from "../intents/tallies";
import { isApprovedByPlan } from "../plans/obligations";
import { refuse, type Refusal } from "../refusal";

/** Ends an intent's wait. Everything is checked again, so this may deny it or hold it once more. */
export const mintToken = defineCommand({
  schema: z.strictObject({ kind: z.literal("token.mint"), intent: intentIdSchema }),
  type: (_command, { status }: Ruling) => (status === "authorized" ? "token.minted" : "intent.redecided"),
  ...movesIntent,
  decide(state, command, context): Ruling | Refusal {
    const { time, history } = context;
    const intent = state.intents.get(command.intent);
    const checked = intent && revalidate(state, intent, time);
    if (!checked || "ground" in checked || !isReady(state, intent, checked, time)) {
      return refuse("conflict", "not_ready", "The intent's obligations have not all been met");
    }
    // A twin may have been paid while this one waited, and its approvers were never told.
    const overtaken =
      talliesOf(history, tallyKeysOf(state, intent.proposal)).key.committed >
      failedDuplicateCount(intent.proposal);
    const findings = overtaken ? { ...intent.findings, duplicate: true as const } : intent.findings;
    const assessment = assess(state, checked, findings, context);
    if ("grounds" in assessment)
      return { status: "denied", policy: state.policy.version, grounds: assessment.grounds };
    if (unmetBy(intent, assessment.obligations).length > 0)
      return { ...waitFor(state, intent.proposal, assessment.obligations, time), findings };

    const flags = assessment.obligations.filter(({ kind }) => kind === "flag");
    const obligations = [...intent.obligations.filter(({ kind }) => kind !== "flag"), ...flags];
    const approved = needsPeople(intent.obligations) || isApprovedByPlan(state, checked, findings);
    return authorize(state, checked, { ...assessment, obligations }, approved, time);
  },
  apply: (state, { command, outcome, index, time }) =>
    applyRuling(state, state.intents.get(command.intent)!, outcome, { index, time }),
});
