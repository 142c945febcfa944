import { z } from "zod";
import { isApproved } from "../approvals/approval-request";
import { needsPeople } from "../approvals/obligation";
import { assess } from "../checks/safeguards";
import { defineCommand, type Context } from "../command";
import { findingsAtRelease } from "../intents/findings";
import { applyRuling, movesIntent } from "../intents/lifecycle";
import type { CheckedIntent } from "../intents/normal-form";
import type { OpenIntent, Ruling } from "../intents/open-intent";
import { intentIdSchema } from "../intents/proposal";
import { isReady, unmetBy } from "../intents/readiness";
import { canBeMintedAgain, revalidate } from "../intents/revalidate";
import { authorize, waitFor } from "../intents/ruling";
import { isApprovedByPlan } from "../plans/plan-approval";
import { refuse, type Refusal } from "../refusal";
import type { RealmState } from "../state";
import { freezeOn } from "../stops/freeze-on";
import { blockOnToken } from "./last-check";

/** A token that the gateway holds is replaced only when it cannot be spent, and not during a freeze. */
const needsNewToken = (state: RealmState, intent: OpenIntent, checked: CheckedIntent, context: Context) =>
  canBeMintedAgain(state, intent) &&
  !freezeOn(state, checked) &&
  blockOnToken(state, intent, checked, context) !== undefined;

/** Ends an intent's wait, or replaces its token. Everything is checked again, so this may deny it or hold it once more. */
export const mintToken = defineCommand({
  schema: z.strictObject({ kind: z.literal("token.mint"), intent: intentIdSchema }),
  type: (_command, { status }: Ruling) => (status === "authorized" ? "token.minted" : "intent.redecided"),
  ...movesIntent,
  decide(state, command, context): Ruling | Refusal {
    const { time } = context;
    const intent = state.intents.get(command.intent);
    const checked = intent && revalidate(state, intent, time);
    if (
      !checked ||
      "ground" in checked ||
      !(isReady(state, intent, checked, time) || needsNewToken(state, intent, checked, context))
    ) {
      return refuse("conflict", "not_ready", "The intent's obligations have not all been met");
    }
    const findings = findingsAtRelease(state, intent, checked, context);
    const assessment = assess(state, checked, findings, context);
    if ("grounds" in assessment)
      return { status: "denied", policy: state.policy.version, grounds: assessment.grounds };
    // Somebody who approved it may since have imported its bill.
    const hasLapsed =
      (intent.token && intent.proposal.facts?.payee?.down) ||
      ((intent.token ?? findings.bills) && !isApproved(state, intent, { ...checked, findings }));
    if (hasLapsed || unmetBy(intent, assessment.obligations).length > 0) {
      // It is now decided alone, so what its batch answered is asked of it again.
      const alone = assess(
        state,
        { ...checked, batchObligations: [] },
        findings,
        context,
      ) as typeof assessment;
      return { ...waitFor(state, intent.proposal, alone.obligations, time), findings };
    }

    const flags = assessment.obligations.filter(({ kind }) => kind === "flag");
    const obligations = [...intent.obligations.filter(({ kind }) => kind !== "flag"), ...flags];
    const approved = needsPeople(intent.obligations) || isApprovedByPlan(state, checked, findings);
    return authorize(
      state,
      checked,
      { ...assessment, obligations },
      approved,
      time,
      findings.bills && findings,
    );
  },
  apply: (state, { command, outcome, index, time }) =>
    applyRuling(state, state.intents.get(command.intent)!, outcome, { index, time }),
});
