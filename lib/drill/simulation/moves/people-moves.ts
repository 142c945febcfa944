import { batchOf } from "../../../kernel/batches/lines";
import { adminsOf } from "../changes";
import { APPROVERS } from "../furnish";
import { review, stop, vote, voteOnBatch, voteOnPlan } from "../people";
import { deed, short } from "../realm";
import { intentsIn, oneIn, withOne, withRecent, type Move, type Play } from "./move";

const voter = (play: Play) => play.random.pick(oneIn(play, 2) ? APPROVERS : ["cleo", "dev", "fay"]);
const stopper = (play: Play) => play.random.pick(oneIn(play, 2) ? APPROVERS : adminsOf(play.realm));

function voteOnOne(play: Play, decision: "approve" | "reject" | "return") {
  const { realm } = play;
  const held = intentsIn(play, "held").filter(({ proposal }) => !batchOf(realm.log.state, proposal));
  return withRecent(play, held, (intent) => vote(realm, voter(play), intent, decision));
}

function voteOnLines(play: Play) {
  return withRecent(play, [...play.realm.log.state.batches.values()], (batch) => {
    const struck = oneIn(play, 5) ? [1 + play.random.below(2)] : [];
    return voteOnBatch(play.realm, voter(play), batch, oneIn(play, 10) ? "reject" : "approve", struck);
  });
}

function voteOnWholePlan(play: Play) {
  const held = [...play.realm.log.state.plans.values()].filter(({ status }) => status === "held");
  return withOne(play, held, (plan) =>
    voteOnPlan(play.realm, voter(play), plan, oneIn(play, 10) ? "reject" : "approve"),
  );
}

function answerReview(play: Play) {
  return withRecent(play, intentsIn(play, "in_review"), (intent) => {
    const { asked, answers } = intent.review!;
    const awaited = asked.filter((id) => !answers.some(({ reviewer }) => reviewer === id));
    const verdict = oneIn(play, 5) ? play.random.pick(["object", "object", "abstain"] as const) : "pass";
    return withOne(play, awaited, (reviewer) => review(play.realm, reviewer, intent, verdict));
  });
}

function stopWhole(play: Play) {
  return withOne(
    play,
    intentsIn(play).filter(({ provenance }) => provenance.group),
    ({ provenance }) =>
      stop(play.realm, stopper(play), { [provenance.isProved ? "plans" : "batches"]: [provenance.group] }),
  );
}

/** It means nothing to the model: a person's word that money came back must free nothing. */
function claimRecovery(play: Play) {
  return withRecent(play, intentsIn(play, "executing", "unknown"), ({ proposal: { id } }) => {
    const by = stopper(play);
    const recall = {
      kind: "intent.recall",
      intent: id,
      by,
      stage: "recovered",
      recovered: "1.00 EUR",
    } as const;
    return [deed(`${by} notes a recovery on ${short(id)}`, recall, () => [])];
  });
}

export const PEOPLE_MOVES: Record<string, Move> = {
  approve: [18, (play) => voteOnOne(play, "approve")],
  "approve what was escalated": [
    18,
    (play) =>
      withOne(
        play,
        intentsIn(play, "held").filter(({ chased }) => chased === "escalated"),
        (intent) => vote(play.realm, "otto", intent),
      ),
  ],
  "turn down": [1.5, (play) => voteOnOne(play, play.random.pick(["reject", "return"] as const))],
  "vote on a batch": [6, voteOnLines],
  "vote on a plan": [3, voteOnWholePlan],
  review: [25, answerReview],
  stop: [
    1.5,
    (play) =>
      withOne(play, intentsIn(play), ({ proposal }) =>
        stop(play.realm, stopper(play), { intents: [proposal.id] }),
      ),
  ],
  "note a recovery": [0.2, claimRecovery],
  "stop a batch or a step's plan": [0.4, stopWhole],
  "stop a plan": [
    0.2,
    (play) =>
      withOne(play, play.realm.log.state.plans.keys(), (id) =>
        stop(play.realm, stopper(play), { plans: [id] }),
      ),
  ],
};
