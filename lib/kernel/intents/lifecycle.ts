import { batchOf, leaveBatch } from "../batches/lines";
import { exposureOf } from "../catalogue/action";
import { releaseOn, reserveOn } from "../grants/limits";
import { exchangeShares, rememberShares, sharesOf } from "../grants/shares";
import type { History } from "../history";
import { chainOf, operationOf } from "../lookup";
import { recordProbationOutcome } from "../oversight/probation";
import { openReview } from "../oversight/reviews";
import type { RealmState } from "../state";
import type { OpenIntent, Ruling } from "./open-intent";
import { isFinal, isWaiting, type Status } from "./status";
import { tallyMove, tallyReads } from "./tallies";

/** A batch counts as one, however many lines it has. */
export function countWaiting(state: RealmState, intent: OpenIntent, change: number): void {
  if (intent.provenance.needsVote) return;
  const { root } = state.agents.get(intent.proposal.agent)!;
  if (change !== 0) state.waiting.set(root, (state.waiting.get(root) ?? 0) + change);
}

function releaseLimits(state: RealmState, { grant, reservation }: OpenIntent): void {
  if (!reservation) return;
  releaseOn(chainOf(state, grant), reservation);
  exchangeShares(state, { held: reservation });
}

/** Every change of status goes through here. Limits are released only when the action certainly did not happen. */
export function moveIntent(state: RealmState, intent: OpenIntent, status: Status): void {
  if (isWaiting(intent.status) && !isWaiting(status)) recordProbationOutcome(state, intent, status);
  countWaiting(state, intent, Number(isWaiting(status)) - Number(isWaiting(intent.status)));
  if (!isWaiting(status)) leaveBatch(state, intent.proposal);
  if (!isFinal(status)) return void (intent.status = status);
  if (status !== "executed") releaseLimits(state, intent);
  state.intents.delete(intent.proposal.id);
}

export function applyRuling(
  state: RealmState,
  intent: OpenIntent,
  ruling: Ruling,
  { index, time }: { index: number; time: number },
): void {
  releaseLimits(state, intent);
  const isFirstToken = !intent.token;
  intent.reservation = intent.token = undefined;
  moveIntent(state, intent, ruling.status);
  if (ruling.status === "denied") return;
  intent.policy = ruling.policy;
  intent.findings = ruling.findings ?? intent.findings;
  intent.obligations = ruling.obligations ?? [];
  if (ruling.status !== "authorized") {
    intent.review = ruling.summons && openReview(ruling.summons);
    // Votes covered the earlier obligations and warnings, so none carries over.
    for (const subject of [intent, batchOf(state, intent.proposal)]) {
      if (subject) Object.assign(subject, { approvals: [], chased: undefined });
    }
    return void Object.assign(intent, {
      ruledAt: index,
      waitingSince: time,
      deadline: ruling.deadline,
      batchNeeds: undefined,
    });
  }
  const { action } = intent.proposal;
  const exposure = exposureOf(operationOf(state, action), action.params);
  intent.token = ruling.token;
  intent.authorizedAt = index;
  if (isFirstToken && state.rules >= 2) intent.deadline = time + state.settings.approvalSeconds * 1000;
  intent.reservation = {
    operation: action.operation,
    currency: exposure?.currency,
    minor: exposure?.minor ?? 0n,
    unattended: !ruling.approved,
    shares: sharesOf(state, intent.proposal, !ruling.approved),
  };
  reserveOn(chainOf(state, intent.grant), intent.reservation);
  exchangeShares(state, { taken: intent.reservation.shares });
}

/** The parts that are the same in every rule whose command moves one open intent. */
export const movesIntent = {
  intent: (command: { intent: string }) => command.intent,
  reads: (state: RealmState, command: { intent: string }) =>
    tallyReads(state, state.intents.get(command.intent)?.proposal),
  remember(
    history: History,
    state: RealmState,
    entry: { command: { intent: string }; outcome: { status: Status }; time: number },
  ) {
    const { proposal, status } = state.intents.get(entry.command.intent)!;
    tallyMove(history, state, proposal, { from: status, to: entry.outcome.status, time: entry.time });
    rememberShares(history, state, proposal, entry);
  },
};
