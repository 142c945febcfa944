import { hasEnded } from "../../../kernel/grants/new-link";
import * as drafts from "../changes";
import { markAccount, markAgent, markPayee, setBreaker, setOwnAccount, setTimeZone } from "../circumstances";
import { AGENTS, APPROVERS, FOUNDERS, PAYEES, USUAL_BOUNDS, USUAL_RULES } from "../furnish";
import { DAY_MS, type Bounds, type Rules } from "../model/acts";
import { perform } from "../realm";
import { OPERATIONS, SEND } from "../terms";
import { grantsIn } from "./agent-moves";
import { intentsIn, oneIn, withOne, type Move, type Play } from "./move";

export const POLICIES: Rules[] = [
  USUAL_RULES,
  { twoAbove: 500 },
  { twoAbove: 1000, timesUsual: 3 },
  { twoAbove: 1000, reviewAbove: 50 },
  { twoAbove: 1000, forbiddenAbove: 1500 },
  { twoAbove: 1000, delayAbove: 300, isStrict: true },
];

const alone = (play: Play, draft: drafts.Draft) =>
  drafts.sign(play.realm, [play.random.pick(drafts.adminsOf(play.realm))], draft);

/** Two signatures. The second often comes later, and a lone admin turns to the recovery key. */
export function together(play: Play, draft: drafts.Draft, signers = drafts.adminsOf(play.realm)) {
  const { realm, random, post } = play;
  const first = random.pick(signers);
  const others = signers.filter((id) => id !== first);
  const second = oneIn(play, 30) ? first : (random.pick(others) ?? "recovery");
  const [opening, closing] = drafts.sign(realm, [first, second], draft);
  if (!oneIn(play, 3)) return [opening!, closing!];
  perform(realm, [opening!]);
  post.push([closing!]);
  return [];
}

function boundsOf({ realm, random }: Play): Bounds {
  const expires = realm.time + random.pick([1, 3, 10]) * DAY_MS;
  return {
    ...USUAL_BOUNDS,
    expires,
    daily: random.pick([4000, 20_000]),
    unattendedDaily: random.pick([200, 500, 2000]),
    unattendedDailyPerPayee: random.pick([100, 500]),
  };
}

function changeBudget(play: Play) {
  const { realm, random } = play;
  const budget = {
    agents: oneIn(play, 4) ? [random.pick(AGENTS)] : AGENTS,
    unattendedDaily: random.pick([150, 400]),
    payeeDaily: random.pick([1500, 5000]),
  };
  return together(play, drafts.setBudget(realm.model.budget && oneIn(play, 2) ? undefined : budget));
}

const standingGrants = (play: Play) =>
  grantsIn(play).filter(
    ({ issuers, revokedAt, terms }) => issuers.length > 0 && revokedAt === undefined && !terms.task,
  );

function issueTask(play: Play) {
  const { realm, random } = play;
  const total = random.pick([200, 1500]);
  return together(play, drafts.issueTask(realm, random.pick(AGENTS), random.pick(PAYEES), total));
}

function redefine(play: Play) {
  const name = oneIn(play, 2) ? SEND : play.random.pick(OPERATIONS);
  return together(
    play,
    drafts.redefine(play.realm, name, { hasFee: oneIn(play, 3), isSandbox: oneIn(play, 2) }),
  );
}

function limitSigning(play: Play) {
  const { random } = play;
  const group = random.pick(["approvers", "approvers", "treasury"]);
  return together(play, drafts.limitSigning(group, random.pick([500, 1000, Infinity])));
}

function issueOrRenew(play: Play, isRoutine: boolean) {
  const { state } = play.realm.log;
  const issued = standingGrants(play);
  const isIdle = (id: string) =>
    issued.every((grant) => grant.agent !== id || hasEnded(state, grant, play.realm.time));
  return withOne(play, isRoutine ? AGENTS : AGENTS.filter(isIdle), (agent) => {
    const grant = issued.findLast((one) => one.agent === agent);
    return together(
      play,
      grant ? drafts.renew(grant.id, boundsOf(play)) : drafts.issue(play.realm, agent, boundsOf(play)),
    );
  });
}

function setPayee(play: Play, id: string, change: { account?: string; isBlocked: boolean }) {
  const { account = play.realm.model.payees.get(id)!.account, isBlocked } = change;
  const draft = drafts.setPayee(play.realm, id, account, isBlocked);
  return oneIn(play, 3) ? together(play, draft, ["cleo", "gus"]) : together(play, draft);
}

function changeAccount(play: Play) {
  const id = play.random.pick(PAYEES);
  return setPayee(play, id, {
    account: `${play.random.pick(["DE", "DE", "NL", "NL", "US"])}-${id.split("-")[0]}`,
    isBlocked: false,
  });
}

/** A draft that renews or replaces a grant, moves a payee's account and publishes rules, or some of those. */
function applyFile(play: Play) {
  const { realm, random } = play;
  return withOne(play, standingGrants(play), ({ id, agent }) => {
    const payee = random.pick(PAYEES);
    const file = drafts.asOne(realm, [
      ...(oneIn(play, 2) ? [drafts.setPayee(realm, payee, `${random.pick(["DE", "NL"])}-${payee}`)] : []),
      ...(oneIn(play, 2) ? [drafts.publish(random.pick(POLICIES))] : []),
      ...(oneIn(play, 3)
        ? [drafts.issue(realm, agent, boundsOf(play)), drafts.revoke(id)]
        : [drafts.renew(id, boundsOf(play))]),
    ]);
    perform(realm, [drafts.logUnsigned(realm, file)]);
    return together(play, file);
  });
}

/** One admin suspends as many of the others as she can. */
function coup(play: Play) {
  const admins = drafts.adminsOf(play.realm);
  const usurper = play.random.pick(admins);
  return admins.flatMap((id) =>
    id === usurper ? [] : drafts.sign(play.realm, [usurper], drafts.suspend(id)),
  );
}

function assignDeputy(play: Play) {
  const { realm, random } = play;
  const until = realm.time + random.pick([3_600_000, 3 * DAY_MS]);
  return together(
    play,
    drafts.cover(realm, random.pick(APPROVERS), random.pick(["otto", "gus", "dev"]), until),
  );
}

function resolve(play: Play) {
  const status = play.random.pick(["executed", "failed"] as const);
  return withOne(play, intentsIn(play, "unknown"), ({ proposal: { id: intent } }) =>
    together(play, [{ kind: "outcome.resolve", intent, status, evidence: "Case 1" }, { is: "other" }]),
  );
}

const idsWhere = <T>(items: Map<string, T>, holds: (item: T) => unknown) =>
  [...items].flatMap(([id, item]) => (holds(item) ? id : []));
const suspendedIn = (items: Map<string, { isSuspended?: boolean }>) =>
  idsWhere(items, (item) => item.isSuspended);

/** What gives authority back is chosen more often than what takes it, or most realms would stand still. */
export const ADMIN_MOVES: Record<string, Move> = {
  freeze: [0.5, (play) => alone(play, drafts.freeze(play.random.pick(["realm", SEND, ...AGENTS])))],
  lift: [
    4,
    (play) =>
      withOne(play, drafts.frozenScopes(play.realm), (scope) =>
        together(play, drafts.lift(play.realm, scope)),
      ),
  ],
  "suspend an agent": [0.3, (play) => alone(play, drafts.suspendAgent(play.random.pick(AGENTS)))],
  "reinstate an agent": [
    4,
    (play) =>
      withOne(play, suspendedIn(play.realm.model.agents), (id) => together(play, drafts.reinstateAgent(id))),
  ],
  observe: [0.3, (play) => together(play, drafts.observe(play.random.pick(AGENTS), true))],
  enforce: [
    3,
    (play) =>
      withOne(play, play.realm.log.state.observations.keys(), (id) =>
        together(play, drafts.observe(id, false)),
      ),
  ],
  "rotate a key": [
    0.3,
    (play) =>
      together(
        play,
        drafts.setAgent(play.realm, play.random.pick(AGENTS), "eva", `key ${play.random.below(3)}`),
      ),
  ],
  "suspend a person": [
    0.7,
    (play) => alone(play, drafts.suspend(play.random.pick([...APPROVERS, ...FOUNDERS]))),
  ],
  "leave the company": [0.2, ({ random }) => drafts.leave(random.pick([...APPROVERS, ...FOUNDERS]))],
  // The legitimate payments at a realm's end need the two treasurers.
  "leave a group": [0.1, ({ random }) => drafts.leave(random.pick(["cleo", "cy", "gus"]), "approvers")],
  coup: [0.05, coup],
  "reinstate a person": [
    4,
    (play) =>
      withOne(play, suspendedIn(play.realm.model.people), (id) => together(play, drafts.reinstate(id))),
  ],
  revoke: [0.2, (play) => withOne(play, grantsIn(play), ({ id }) => alone(play, drafts.revoke(id)))],
  renew: [0.3, (play) => issueOrRenew(play, true)],
  "apply a file": [0.4, applyFile],
  "replace a grant": [4, (play) => issueOrRenew(play, false)],
  "change an account": [0.3, changeAccount],
  block: [0.3, (play) => setPayee(play, play.random.pick(PAYEES), { isBlocked: true })],
  unblock: [
    3,
    (play) =>
      withOne(
        play,
        idsWhere(play.realm.model.payees, (payee) => payee.isBlocked),
        (id) => setPayee(play, id, { isBlocked: false }),
      ),
  ],
  publish: [0.5, (play) => together(play, drafts.publish(play.random.pick(POLICIES)))],
  budget: [0.4, changeBudget],
  rate: [0.2, (play) => together(play, drafts.setRate(play.random.pick([70, 100, 130])))],
  "mark an agent": [
    0.2,
    (play) => together(play, markAgent(play.realm, play.random.pick(AGENTS), oneIn(play, 3))),
  ],
  "mark a payee": [
    0.2,
    (play) => together(play, markPayee(play.realm, play.random.pick(PAYEES), !oneIn(play, 3))),
  ],
  "mark the account": [0.2, (play) => together(play, markAccount(play.realm, oneIn(play, 2)))],
  "renumber the account": [0.1, (play) => together(play, setOwnAccount(play.realm, play.random.below(3)))],
  "set a breaker": [
    0.2,
    (play) => together(play, setBreaker(play.realm, play.random.pick(AGENTS), !oneIn(play, 3))),
  ],
  "change the time zone": [0.1, (play) => together(play, setTimeZone(play.random.pick([0, 1, 9])))],
  redefine: [0.3, redefine],
  "go live": [
    0.5,
    (play) =>
      withOne(play, play.realm.model.sandboxed, (name) => together(play, drafts.redefine(play.realm, name))),
  ],
  "issue a task grant": [0.3, issueTask],
  "set a signing limit": [0.3, limitSigning],
  "set an escalation group": [
    0.5,
    (play) => together(play, drafts.escalateTo(oneIn(play, 4) ? undefined : "facilities")),
  ],
  waive: [0.3, (play) => together(play, drafts.waive(!play.realm.model.isScreeningWaived))],
  cover: [0.4, assignDeputy],
  "end a cover": [
    0.1,
    (play) => withOne(play, play.realm.model.covers.keys(), (id) => alone(play, drafts.endCover(id))),
  ],
  resolve: [0.7, resolve],
};
