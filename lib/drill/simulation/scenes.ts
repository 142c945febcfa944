import { grantsOf } from "../../kernel/lookup";
import { ask, askBatch, holderOf, withdraw, type Wish } from "./agents";
import { accept, answer, bookPayment, credit, putOff, recall, report } from "./bank";
import * as drafts from "./changes";
import { FOUNDERS } from "./furnish";
import { DAY_MS } from "./model/acts";
import { mint, pressAll } from "./operator";
import { review, stop, vote, voteOnBatch, voteOnPlan } from "./people";
import { askPlan, runPlan } from "./plans";
import { perform, type Deed, type Realm } from "./realm";
import { SEND, START } from "./terms";

/** Signs on what the realm shows at that moment. It gives nothing if there is nothing to act on. */
export type Cue = (realm: Realm) => Deed[] | undefined;

export interface Scene {
  /** Played first, in this order. */
  opening: Cue[];
  /** Played in every order, each at most once. */
  cues: Cue[];
}

export const playCue = (realm: Realm, cue: Cue) => void perform(realm, cue(realm) ?? []);

const [FIRST, SECOND] = ["a".repeat(32), "b".repeat(32)];
const TOMORROW = (Math.floor(START / DAY_MS) + 1) * DAY_MS;

const clerk = (realm: Realm) => holderOf(realm, grantsOf(realm.log.state, "clerk")[0]!.id);
const asks =
  (id: string, wish: Wish): Cue =>
  (realm) =>
    ask(realm, clerk(realm), wish, id);
const asksForTask =
  (id: string, wish: Wish): Cue =>
  (realm) => {
    const task = grantsOf(realm.log.state, "clerk").find(({ terms }) => terms.task)!;
    return ask(realm, holderOf(realm, task.id), wish, id);
  };
const acme = (euros: number, day?: number): Wish => ({ payee: "acme", euros, day });
const adaSigns =
  (draft: drafts.Draft): Cue =>
  (realm) =>
    drafts.sign(realm, ["ada"], draft);
const bothSign =
  (draft: (realm: Realm) => drafts.Draft): Cue =>
  (realm) =>
    drafts.sign(realm, FOUNDERS, draft(realm));

const approves =
  (person: string, id: string): Cue =>
  (realm) => {
    const { intents, batches, plans } = realm.log.state;
    const [intent, batch, plan] = [intents.get(id), batches.get(id), plans.get(id)];
    if (batch) return voteOnBatch(realm, person, batch);
    return plan ? voteOnPlan(realm, person, plan) : intent && vote(realm, person, intent);
  };

const reviewers =
  (id: string, verdict: "pass" | "object"): Cue =>
  (realm) => {
    const intent = realm.log.state.intents.get(id);
    return intent?.review?.asked.flatMap((reviewer) => review(realm, reviewer, intent, verdict));
  };

const sends: Cue = (realm) => void pressAll(realm);
const usesUpTheDay: Cue = (realm) => [1, 2, 3, 4, 5].flatMap(() => ask(realm, clerk(realm), acme(100)));
const nextDay: Cue = (realm) => void (realm.time += DAY_MS);
const runs: Cue = (realm) => {
  const plan = realm.log.state.plans.get(FIRST);
  return plan && runPlan(realm, plan);
};

const paysAStep: Cue = (realm) => {
  playCue(realm, runs);
  pressAll(realm);
  for (const id of [...realm.log.state.intents.keys()]) perform(realm, answer(id, "executed"));
  return runs(realm);
};

/** The second signature of a lifting that was proposed on what the realm showed earlier. */
const liftsAsProposed: Cue = (realm) => {
  const [pending] = realm.log.state.pending.values();
  const change = pending?.change as Extract<drafts.Draft[0], { kind: "freeze.lift" }> | undefined;
  return (
    change && drafts.sign(realm, ["ben"], [change, { is: "lift", scope: "realm", shown: change.releases! }])
  );
};

const repair = asks(SECOND, { operation: "payments.repair", record: FIRST, euros: 60 });

export const SCENES: Record<string, Scene> = {
  "a dated payment": {
    opening: [asks(FIRST, acme(60, TOMORROW))],
    cues: [
      adaSigns(drafts.suspendAgent("clerk")),
      bothSign(() => drafts.reinstateAgent("clerk")),
      nextDay,
      bothSign((realm) => drafts.setAgent(realm, "clerk", "eva", "a new key")),
      (realm) => stop(realm, "dev", { intents: [FIRST] }),
    ],
  },
  "a freeze": {
    opening: [asks(FIRST, acme(400))],
    cues: [
      approves("dev", FIRST),
      adaSigns(drafts.freeze("realm")),
      (realm) => drafts.sign(realm, ["ada"], drafts.lift(realm, "realm")),
      liftsAsProposed,
      (realm) => ["ben", "cy"].flatMap((id) => drafts.sign(realm, ["ada"], drafts.suspend(id))),
    ],
  },
  "an approval that lapses in a freeze": {
    opening: [
      usesUpTheDay,
      sends,
      asks(FIRST, acme(60)),
      approves("dev", FIRST),
      () => [mint(FIRST)],
      adaSigns(drafts.freeze("realm")),
    ],
    cues: [
      adaSigns(drafts.suspend("dev")),
      nextDay,
      (realm) => void (realm.time += DAY_MS / 2),
      bothSign((realm) => drafts.lift(realm, "realm")),
    ],
  },
  "two halves": {
    opening: [
      asks(FIRST, acme(400)),
      (realm) => askBatch(realm, clerk(realm), [acme(200), acme(200)], "fay", SECOND),
    ],
    cues: [
      approves("dev", FIRST),
      approves("dev", SECOND),
      approves("fay", SECOND),
      approves("cleo", SECOND),
      bothSign(() => drafts.publish({ twoAbove: 500 })),
    ],
  },
  "a large batch": {
    opening: [(realm) => askBatch(realm, clerk(realm), [acme(600), acme(600)], "fay", FIRST)],
    cues: [
      approves("dev", FIRST),
      approves("fay", FIRST),
      approves("cleo", FIRST),
      adaSigns(drafts.suspend("dev")),
      (realm) => stop(realm, "ada", { batches: [FIRST] }),
    ],
  },
  "a plan": {
    opening: [(realm) => askPlan(realm, clerk(realm), "acme", 600, FIRST)],
    cues: [
      approves("dev", FIRST),
      paysAStep,
      runs,
      adaSigns(drafts.suspend("dev")),
      (realm) => stop(realm, "ada", { plans: [FIRST] }),
      bothSign((realm) => drafts.redefine(realm, SEND)),
      bothSign((realm) => drafts.setPayee(realm, "acme", "NL-acme")),
    ],
  },
  "an approved plan": {
    opening: [(realm) => askPlan(realm, clerk(realm), "acme", 90, FIRST), approves("dev", FIRST)],
    cues: [runs, adaSigns(drafts.suspend("dev")), usesUpTheDay],
  },
  "a bank that contradicts itself": {
    opening: [asks(FIRST, { ...acme(60), reference: "Invoice" }), sends],
    cues: [
      () => answer(FIRST, "executed"),
      () => answer(FIRST, "failed"),
      (realm) => report(realm, FIRST, "ACSC"),
      (realm) => report(realm, FIRST, "RJCT NARR"),
      (realm) => bookPayment(realm, FIRST, "paid", "gus"),
      repair,
      asks("c".repeat(32), { ...acme(60), reference: "Invoice" }),
    ],
  },
  "a throttled payment": {
    opening: [asks(FIRST, acme(60)), sends],
    cues: [
      () => putOff(FIRST, 1),
      () => putOff(FIRST, 1),
      () => accept(FIRST),
      (realm) => stop(realm, "ada", { intents: [FIRST] }),
      adaSigns(drafts.freeze("realm")),
      (realm) => bookPayment(realm, FIRST, "paid", "gus"),
    ],
  },
  "a recalled credit": {
    opening: [
      (realm) => credit(realm, 60, "DE-customer", undefined, FIRST),
      asks(FIRST, { operation: "payments.refund", record: `${FIRST}-0`, euros: 60 }),
    ],
    cues: [
      () => answer(FIRST, "executed"),
      (realm) => report(realm, FIRST, "RJCT AC04"),
      (realm) => recall(realm, `${FIRST}-0`, 60),
      repair,
    ],
  },
  "an objection beside a plan": {
    opening: [
      bothSign(() => drafts.publish({ twoAbove: 1000, reviewAbove: 50 })),
      (realm) => askPlan(realm, clerk(realm), "acme", 90, FIRST),
      approves("dev", FIRST),
      asks(SECOND, acme(60)),
    ],
    cues: [reviewers(SECOND, "object"), runs, asks("c".repeat(32), acme(20))],
  },
  "a late objection": {
    opening: [
      bothSign(() => drafts.publish({ twoAbove: 1000, reviewAbove: 50 })),
      (realm) => credit(realm, 30, "DE-acme", undefined, SECOND),
      asks(FIRST, acme(60)),
    ],
    cues: [
      bothSign((realm) => drafts.setPayee(realm, "acme", "NL-acme")),
      reviewers(FIRST, "object"),
      asks(SECOND, { operation: "payments.refund", record: `${SECOND}-0`, euros: 30 }),
    ],
  },
  "a payment for an approver": {
    opening: [asks(FIRST, { ...acme(400), requester: "dev" })],
    cues: [approves("dev", FIRST), approves("gus", FIRST)],
  },
  "a shared budget": {
    opening: [
      bothSign(() => drafts.setBudget({ agents: ["clerk"], unattendedDaily: 150, payeeDaily: 1500 })),
    ],
    cues: [
      asks(FIRST, acme(90)),
      asks(SECOND, acme(80)),
      nextDay,
      bothSign(() => drafts.setBudget(undefined)),
    ],
  },
  "a second amount": {
    opening: [bothSign((realm) => drafts.redefine(realm, SEND, { hasFee: true }))],
    cues: [asks(FIRST, acme(400)), approves("dev", FIRST)],
  },
  "a task": {
    opening: [bothSign((realm) => drafts.issueTask(realm, "clerk", "acme", 200))],
    cues: [
      asksForTask(FIRST, acme(120)),
      asksForTask(SECOND, acme(110)),
      asksForTask("c".repeat(32), { payee: "globex", euros: 20 }),
      (realm) => void (realm.time += 1.2 * DAY_MS),
    ],
  },
  "an escalation": {
    opening: [bothSign(() => drafts.escalateTo("facilities")), asks(FIRST, acme(400))],
    cues: [
      (realm) => void (realm.time += 2.5 * DAY_MS),
      approves("otto", FIRST),
      bothSign(() => drafts.escalateTo(undefined)),
      bothSign(() => drafts.limitSigning("facilities", 300)),
    ],
  },
  "a refused payment and the sandbox": {
    opening: [asks(FIRST, acme(60)), sends, () => answer(FIRST, "failed")],
    cues: [
      bothSign((realm) => drafts.redefine(realm, "payments.repair", { isSandbox: true })),
      bothSign((realm) => drafts.redefine(realm, "payments.repair")),
      repair,
    ],
  },
  "an uploaded credit": {
    opening: [
      (realm) => credit(realm, 60, "DE-customer", "dev", FIRST),
      asks(FIRST, { operation: "payments.refund", record: `${FIRST}-0`, euros: 60 }),
    ],
    cues: [approves("dev", FIRST), approves("gus", FIRST)],
  },
  "an objection": {
    opening: [bothSign(() => drafts.publish({ twoAbove: 1000, reviewAbove: 50 })), asks(FIRST, acme(60))],
    cues: [
      reviewers(FIRST, "object"),
      () => withdraw(FIRST),
      asks(SECOND, acme(60)),
      reviewers(SECOND, "pass"),
    ],
  },
};
