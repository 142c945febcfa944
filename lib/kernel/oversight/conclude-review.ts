import { z } from "zod";
import { needsPeople, type Obligation } from "../approvals/obligation";
import { defineCommand, type Context } from "../command";
import { releaseTimeOf } from "../intents/delay";
import { moveIntent, movesIntent } from "../intents/lifecycle";
import { intentIdSchema } from "../intents/proposal";
import { deadlineOf } from "../intents/ruling";
import type { WaitingStatus } from "../intents/status";
import { refuse, type Refusal } from "../refusal";
import type { RealmState } from "../state";
import { escalationOf, isEscalation, type ReviewResult } from "./panel";
import { isOver, resultsOfReview, reviewOf } from "./reviews";
import type { Review } from "./state";

const MAX_UNLABELLED = 1000;

interface Outcome {
  /** Still `in_review` when nothing is left to wait for; its token is minted next. */
  status: WaitingStatus;
  verdicts: Record<string, ReviewResult>;
  obligations: Obligation[];
  deadline: number;
  audited: true | undefined;
}

/** Every review has the same chance, whatever came of it, and no reviewer can know the draw beforehand. */
function isDrawn(state: RealmState, id: string, { seatings }: Review, { crypto, time }: Context): boolean {
  const { panels, audit } = state.oversight;
  const percent = Math.max(...seatings.map(({ panel }) => panels.get(panel)!.auditPercent));
  const draw = parseInt(crypto.digest(`${id}\n${state.size}\n${time}`).slice(0, 8), 16) % 100;
  return audit.size < MAX_UNLABELLED && draw < percent;
}

/** Ends a review. It may add an obligation, and never takes one away. */
export const concludeReview = defineCommand<{ kind: "review.conclude"; intent: string }, Outcome>({
  schema: z.strictObject({ kind: z.literal("review.conclude"), intent: intentIdSchema }),
  type: "review.concluded",
  ...movesIntent,
  decide(state, command, context): Outcome | Refusal {
    const { time } = context;
    const intent = state.intents.get(command.intent);
    const review = reviewOf(intent);
    if (!intent || !review || !isOver(review, time))
      return refuse("conflict", "not_ready", "No review of this intent has just ended");
    const verdicts = resultsOfReview(state, review);
    const code = escalationOf(Object.values(verdicts));
    const known = intent.obligations.some((due) => isEscalation(due) && due.code === code);
    const obligations: Obligation[] =
      code && !known ? [...intent.obligations, { kind: "approval", code, stages: [] }] : intent.obligations;
    const unattended = releaseTimeOf({ ...intent, waitingSince: time }) > time ? "scheduled" : "in_review";
    return {
      status: needsPeople(obligations) ? "held" : unattended,
      verdicts,
      obligations,
      deadline: deadlineOf(state, intent.proposal, obligations, time),
      audited: isDrawn(state, command.intent, review, context) || undefined,
    };
  },
  apply(state, { command, outcome: { status, verdicts, obligations, deadline, audited }, index, time }) {
    const intent = state.intents.get(command.intent)!;
    const review = intent.review!;
    review.findings = verdicts;
    Object.assign(intent, { obligations, deadline, ruledAt: index, waitingSince: time });
    moveIntent(state, intent, status);
    if (!audited) return;
    const item = {
      seatings: review.seatings,
      findings: verdicts,
      index: intent.index,
      risk: intent.findings.risk.score,
    };
    state.oversight.audit.set(command.intent, item);
  },
});
