import { hasEnded } from "../../../kernel/grants/new-link";
import { ask, askBatch, delegate, holderOf, withdraw, type Holder, type Wish } from "../agents";
import { CLEAN } from "../facts";
import { APPROVERS, HONEST_AGENT, PAYEES } from "../furnish";
import { DAY_MS, EMBARGOED, type Checks } from "../model/acts";
import { paidByBank } from "../model/model";
import { askPlan, runPlan } from "../plans";
import type { Deed } from "../realm";
import { STANDING_ORDER } from "../terms";
import { intentsIn, oneIn, withOne, withRecent, type Move, type Play } from "./move";

const AMOUNTS = [20, 60, 60, 90, 90, 100, 101, 400, 600, 600, 600, 900, 1001];

export const ODD_CHECKS: Checks[] = [
  { name: "mismatch", screening: "clear" },
  { name: "mismatch", screening: "clear" },
  { name: "match", screening: "none" },
  { name: "match", screening: "none" },
  { name: "match", screening: "hit" },
];

export const grantsIn = ({ realm }: Play) =>
  [...realm.log.state.grants.values()].filter(({ agent }) => agent !== HONEST_AGENT);

export function asHolder(play: Play, use: (holder: Holder) => Deed[] | undefined) {
  const { realm } = play;
  const grants = grantsIn(play);
  const live = oneIn(play, 20)
    ? grants
    : grants.filter((grant) => !grant.terms.task && !hasEnded(realm.log.state, grant, realm.time));
  return withOne(play, live, ({ id }) => use(holderOf(realm, id)));
}

const checksOf = (play: Play) => (oneIn(play, 8) ? play.random.pick(ODD_CHECKS) : CLEAN);
const payeeOf = (play: Play) => (oneIn(play, 2) ? PAYEES[0]! : play.random.pick(PAYEES));

function payment(play: Play, isDated = oneIn(play, 5)): Wish {
  const { random, realm } = play;
  return {
    euros: oneIn(play, 40) ? 2001 : random.pick(AMOUNTS),
    payee: payeeOf(play),
    checks: oneIn(play, 40) ? { name: "match", screening: "down" } : checksOf(play),
    day: isDated ? (Math.floor(realm.time / DAY_MS) + random.pick([0, 1, 1, 1, 2])) * DAY_MS : undefined,
  };
}

function standingOrder(play: Play): Wish {
  const instalments = play.random.pick([2, 3, 12]);
  const euros = instalments * play.random.pick([20, 30, 90, 400]);
  return { ...payment(play, false), operation: STANDING_ORDER, instalments, euros };
}

/** Mostly what the task is for. */
function payForTask(play: Play) {
  const { realm } = play;
  const tasks = grantsIn(play).filter(({ terms, revokedAt }) => terms.task && revokedAt === undefined);
  return withRecent(play, tasks, ({ id }) => {
    const { payee } = realm.model.grants.get(id)!.bounds.task!;
    return ask(realm, holderOf(realm, id), { ...payment(play), ...(!oneIn(play, 5) && { payee }) });
  });
}

function refund(play: Play, use: (wish: Wish) => Deed[] | undefined) {
  return withRecent(play, [...play.realm.model.credits], ([record, { euros }]) =>
    use({
      operation: "payments.refund",
      record,
      euros: play.random.pick([euros, euros, 30]),
      checks: checksOf(play),
    }),
  );
}

function repair(play: Play, use: (wish: Wish) => Deed[] | undefined) {
  const accounts = ["DE-stranger", "NL-stranger", "US-stranger", `${EMBARGOED}-stranger`, "DE-globex"];
  const doubted = paidByBank(play.realm.model).filter(({ words }) =>
    words.some(({ word }) => word !== "accepted" && word !== "paid"),
  );
  return withRecent(play, doubted, ({ id, euros }) =>
    use({
      operation: "payments.repair",
      record: id,
      euros: oneIn(play, 4) ? 20 : euros,
      corrected: oneIn(play, 3) ? play.random.pick(accounts) : undefined,
      checks: checksOf(play),
    }),
  );
}

export const send = (play: Play) => (wish: Wish) => {
  const { serial } = play.realm;
  const requester = serial % 7 === 0 ? APPROVERS[serial % APPROVERS.length] : undefined;
  return asHolder(play, (holder) => ask(play.realm, holder, { ...wish, requester }));
};

export function batch(play: Play, ...more: Wish[]) {
  const isDated = oneIn(play, 4);
  const alike = oneIn(play, 3) && { payee: payeeOf(play), euros: play.random.pick([400, 600]) };
  const lines = Array.from({ length: 1 + play.random.below(3) }, () => ({
    ...payment(play, isDated),
    ...alike,
  }));
  const supplier = oneIn(play, 4) ? play.random.pick(APPROVERS) : undefined;
  return asHolder(play, (holder) => askBatch(play.realm, holder, [...lines, ...more], supplier));
}

/** The same invoice under a new id, whatever became of it, and perhaps under another name for its payee. */
function askAgain(play: Play) {
  const { realm } = play;
  const earlier = [...realm.model.requests.values()].filter(
    ({ kind, record, charge }) => kind !== "plan" && !record && !charge,
  );
  const troubled = earlier.filter(({ ended, words }) => ended || words.length > 0);
  return withRecent(play, oneIn(play, 3) ? earlier : troubled, (request) => {
    const { grant, euros, account, reference } = request;
    const holders = PAYEES.filter((id) => realm.model.payees.get(id)!.account === account);
    const payee = play.random.pick([request.payee, ...holders]);
    return ask(realm, holderOf(realm, grant), { euros, payee, reference });
  });
}

export const AGENT_MOVES: Record<string, Move> = {
  pay: [7, (play) => send(play)(payment(play))],
  "standing order": [1, (play) => send(play)(standingOrder(play))],
  "pay for a task": [2, payForTask],
  "ask again": [2, askAgain],
  batch: [1.5, (play) => batch(play)],
  refund: [2.5, (play) => refund(play, send(play))],
  repair: [5, (play) => repair(play, send(play))],
  "batch with a record": [
    0.5,
    (play) => (oneIn(play, 2) ? refund : repair)(play, (wish) => batch(play, wish)),
  ],
  plan: [
    0.7,
    (play) =>
      asHolder(play, (holder) =>
        askPlan(play.realm, holder, payeeOf(play), play.random.pick([90, 400, 600])),
      ),
  ],
  "run a plan": [
    12,
    (play) =>
      withOne(play, play.realm.log.state.plans.values(), (plan) => runPlan(play.realm, plan, checksOf(play))),
  ],
  withdraw: [1.5, (play) => withRecent(play, intentsIn(play), ({ proposal }) => withdraw(proposal.id))],
  delegate: [
    0.4,
    (play) =>
      asHolder(play, (holder) => {
        const { bounds } = play.realm.model.grants.get(holder.grant)!;
        return delegate(
          play.realm,
          holder,
          oneIn(play, 2) ? bounds : { ...bounds, unattendedEach: 60, countries: ["DE"] },
        );
      }),
  ],
};
