import type { Obligation } from "../approvals/obligation";
import type { Primitives } from "../crypto/primitives";
import type { OpenIntent } from "../intents/open-intent";
import type { Proposal } from "../intents/proposal";
import type { RealmState } from "../state";
import { seat, type Panel, type ReviewResult } from "./panel";
import type { PanelAssignment, Review, Reviewer } from "./state";

export function activeMembers({ oversight }: RealmState, panel: Panel): Reviewer[] {
  return panel.members.map((id) => oversight.reviewers.get(id)!).filter(({ suspended }) => !suspended);
}

/** It depends on when the realm decides, so that an agent cannot choose its reviewers by choosing its intent. */
export const turnAt = (state: RealmState, time: number) => state.size + time;

/** Seats every panel that the obligations name. Undefined if any of them cannot be filled. */
export function assignPanels(
  state: RealmState,
  obligations: Obligation[],
  proposal: Proposal,
  time: number,
): PanelAssignment | undefined {
  const proposer = state.agents.get(proposal.agent)!;
  const enrolled = state.agents.get(proposer.root)!;
  // The declared model is only a claim, so the families that admins know the agent by are barred too.
  const models = [...enrolled.models, proposal.model ?? ""];
  const summons: PanelAssignment = { seatings: [], until: time };
  for (const id of new Set(obligations.flatMap((due) => (due.kind === "review" ? [due.panel] : [])))) {
    const panel = state.oversight.panels.get(id);
    if (!panel) return undefined;
    const others = activeMembers(state, panel).filter(
      ({ kid }) => kid !== proposer.kid && kid !== enrolled.kid,
    );
    const reviewers = seat(panel, others, models, turnAt(state, time));
    if (!reviewers) return undefined;
    summons.seatings.push({ panel: id, reviewers });
    summons.until = Math.max(summons.until, time + panel.timeoutSeconds * 1000);
  }
  return summons;
}

export function openReview(summons: PanelAssignment): Review {
  return {
    ...summons,
    asked: [...new Set(summons.seatings.flatMap(({ reviewers }) => reviewers))],
    answers: [],
  };
}

/** The intent's review, while that is still going on. */
export function reviewOf(intent: OpenIntent | undefined): Review | undefined {
  return intent?.status === "in_review" && !intent.review!.findings ? intent.review : undefined;
}

/** A review that is going on, of an intent or a test, with the digest of what is under review. */
export function reviewNamed(state: RealmState, id: string): { review: Review; digest: string } | undefined {
  const test = state.oversight.tests.get(id);
  if (test) return { review: test, digest: test.brief };
  const intent = state.intents.get(id);
  const review = reviewOf(intent);
  return review && { review, digest: intent!.proposal.action.digest };
}

/** What a verdict signs. It differs each time an intent is reviewed, so an old verdict cannot be replayed. */
export function subjectOf(
  crypto: Pick<Primitives, "digest">,
  id: string,
  digest: string,
  { until }: Review,
): string {
  return crypto.digest(`${id}\n${digest}\n${until}`);
}

export function awaits({ asked, answers, until }: Review, reviewer: string, time: number): boolean {
  return time < until && asked.includes(reviewer) && !answers.some((answer) => answer.reviewer === reviewer);
}

/** Even an objection waits for the others: ending early would tell them of it, and bias what is measured. */
export const isOver = (review: Review, time: number) =>
  time >= review.until || review.answers.length === review.asked.length;

/** A pass counts only while its reviewer is in good standing and holds the key that signed it. */
export function resultsOfReview(
  { oversight }: RealmState,
  { asked, answers }: Review,
): Record<string, ReviewResult> {
  const findingOf = (id: string): ReviewResult => {
    const answer = answers.find(({ reviewer }) => reviewer === id);
    const { suspended, kid } = oversight.reviewers.get(id)!;
    if (answer?.verdict === "pass" && (suspended || kid !== answer.kid)) return "abstain";
    return answer?.verdict ?? "timeout";
  };
  return Object.fromEntries(asked.map((id) => [id, findingOf(id)]));
}
