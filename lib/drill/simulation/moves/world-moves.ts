import { attemptOf } from "../../../kernel/intents/defer-intent";
import { mayBeReady } from "../../../kernel/intents/readiness";
import { checkedDetailsOf } from "../../../kernel/intents/recheck-payee";
import { accept, answer, bookPayment, credit, putOff, recall, report, REPORTS } from "../bank";
import { CLEAN } from "../facts";
import { crash } from "../fork";
import { APPROVERS } from "../furnish";
import { paidByBank } from "../model/model";
import { due, press, recheck, resend, runTimers } from "../operator";
import type { Deed } from "../realm";
import { ODD_CHECKS } from "./agent-moves";
import { intentsIn, oneIn, withOne, withRecent, type Move, type Play } from "./move";

const HOUR_MS = 3_600_000;
const CODES = Object.keys(REPORTS) as (keyof typeof REPORTS)[];
const ANSWERS = ["executed", "executed", "executed", "executed", "failed", "unknown"] as const;

const uploader = (play: Play) => (oneIn(play, 6) ? play.random.pick(APPROVERS) : undefined);
const onPayment = (play: Play, use: (id: string) => Deed[]) =>
  withRecent(play, paidByBank(play.realm.model), ({ id }) => use(id));

function pressOne(play: Play, intents: ReturnType<typeof intentsIn>) {
  return withOne(play, intents, (intent) => {
    press(play.realm, intent);
    return [];
  });
}

/** Mostly of a credit that somebody has asked to refund. */
function recallOne(play: Play) {
  const { credits, requests } = play.realm.model;
  const refunded = [...requests.values()].flatMap(({ origin }) => (credits.has(origin) ? origin : []));
  return withRecent(play, oneIn(play, 4) ? [...credits.keys()] : refunded, (id) =>
    recall(play.realm, id, oneIn(play, 3) ? 40 : credits.get(id)!.euros),
  );
}

function wait({ realm, random }: Play) {
  realm.time += random.pick([61_000, 61_000, HOUR_MS, 6 * HOUR_MS, 20 * HOUR_MS]);
  return [];
}

/** Nobody votes until two hours are left, and the timers remind and then escalate. */
function neglect(play: Play) {
  const { realm } = play;
  return withRecent(play, intentsIn(play, "held"), ({ deadline }) => {
    realm.time = Math.max(realm.time, deadline - 2 * HOUR_MS);
    runTimers(realm);
    runTimers(realm);
    return [];
  });
}

/** The operator, the bank, the network and the clock. */
export const WORLD_MOVES: Record<string, Move> = {
  send: [14, (play) => pressOne(play, intentsIn(play, "authorized"))],
  release: [
    20,
    (play) =>
      pressOne(
        play,
        intentsIn(play).filter((intent) => mayBeReady(intent, play.realm.time) && !intent.ending),
      ),
  ],
  press: [3, (play) => pressOne(play, intentsIn(play, "held", "scheduled", "in_review"))],
  "follow up": [6, (play) => withRecent(play, intentsIn(play), (intent) => due(play.realm, intent))],
  timers: [
    4,
    ({ realm }) => {
      runTimers(realm);
      return [];
    },
  ],
  recheck: [
    1,
    (play) =>
      withOne(
        play,
        intentsIn(play, "held", "scheduled", "authorized", "in_review").filter(checkedDetailsOf),
        (intent) => recheck(intent, oneIn(play, 2) ? CLEAN : play.random.pick(ODD_CHECKS)),
      ),
  ],
  resend: [
    2,
    (play) => withOne(play, intentsIn(play, "executing", "unknown"), ({ proposal }) => [resend(proposal.id)]),
  ],
  answer: [
    14,
    (play) =>
      withOne(play, intentsIn(play, "executing", "unknown"), ({ proposal }) =>
        answer(proposal.id, play.random.pick(ANSWERS)),
      ),
  ],
  "put off": [
    3,
    (play) =>
      withOne(play, intentsIn(play, "executing", "unknown"), (intent) =>
        putOff(intent.proposal.id, attemptOf(intent)),
      ),
  ],
  accept: [
    1,
    (play) => withOne(play, intentsIn(play, "executing", "unknown"), ({ proposal }) => accept(proposal.id)),
  ],
  report: [
    6,
    (play) => onPayment(play, (id) => report(play.realm, id, play.random.pick(CODES), uploader(play))),
  ],
  debit: [1, (play) => onPayment(play, (id) => bookPayment(play.realm, id, "paid", uploader(play)))],
  return: [1, (play) => onPayment(play, (id) => bookPayment(play.realm, id, "returned", uploader(play)))],
  credit: [
    1.5,
    (play) =>
      credit(
        play.realm,
        play.random.pick([60, 90, 900]),
        play.random.pick(["DE-customer", "NL-customer", "US-customer", "DE-acme"]),
        uploader(play),
      ),
  ],
  recall: [1.5, recallOne],
  deliver: [7, ({ post, random }) => post.splice(random.below(post.length), 1)[0]],
  retry: [
    1.5,
    (play) => withOne(play, play.realm.trail.slice(-30), ({ deed }) => (deed === crash ? undefined : [deed])),
  ],
  wait: [1.5, wait],
  "leave a request unanswered": [0.2, neglect],
  crash: [
    0.1,
    ({ post }) => {
      post.length = 0;
      return [crash];
    },
  ],
};
