import { grantsOf } from "../../kernel/lookup";
import { ask, holderOf, type Wish } from "./agents";
import { answer } from "./bank";
import * as drafts from "./changes";
import { FOUNDERS } from "./furnish";
import { DAY_MS, type Charge } from "./model/acts";
import { listBill } from "./moves/bill-moves";
import { pressAll } from "./operator";
import { review, vote, voteOnBatch, voteOnPlan } from "./people";
import { runPlan } from "./plans";
import { perform, type Deed, type Realm } from "./realm";
import { CHARGE_REFUND, START } from "./terms";

/** Signs on what the realm shows at that moment. It gives nothing if there is nothing to act on. */
export type Cue = (realm: Realm) => Deed[] | undefined;

export const playCue = (realm: Realm, cue: Cue) => void perform(realm, cue(realm) ?? []);

export const [FIRST, SECOND] = ["a".repeat(32), "b".repeat(32)];
export const TOMORROW = (Math.floor(START / DAY_MS) + 1) * DAY_MS;

export const clerk = (realm: Realm) => holderOf(realm, grantsOf(realm.log.state, "clerk")[0]!.id);
export const asks =
  (id: string, wish: Wish): Cue =>
  (realm) =>
    ask(realm, clerk(realm), wish, id);
export const asksForTask =
  (id: string, wish: Wish): Cue =>
  (realm) => {
    const task = grantsOf(realm.log.state, "clerk").find(({ terms }) => terms.task)!;
    return ask(realm, holderOf(realm, task.id), wish, id);
  };
export const acme = (euros: number, day?: number): Wish => ({ payee: "acme", euros, day });
export const adaSigns =
  (draft: drafts.Draft): Cue =>
  (realm) =>
    drafts.sign(realm, ["ada"], draft);
export const bothSign =
  (draft: (realm: Realm) => drafts.Draft): Cue =>
  (realm) =>
    drafts.sign(realm, FOUNDERS, draft(realm));

export const approves =
  (person: string, id: string): Cue =>
  (realm) => {
    const { intents, batches, plans } = realm.log.state;
    const [intent, batch, plan] = [intents.get(id), batches.get(id), plans.get(id)];
    if (batch) return voteOnBatch(realm, person, batch);
    return plan ? voteOnPlan(realm, person, plan) : intent && vote(realm, person, intent);
  };

export const reviewers =
  (id: string, verdict: "pass" | "object"): Cue =>
  (realm) => {
    const intent = realm.log.state.intents.get(id);
    return intent?.review?.asked.flatMap((reviewer) => review(realm, reviewer, intent, verdict));
  };

export const sends: Cue = (realm) => void pressAll(realm);
export const usesUpTheDay: Cue = (realm) =>
  [1, 2, 3, 4, 5].flatMap(() => ask(realm, clerk(realm), acme(100)));
export const nextDay: Cue = (realm) => void (realm.time += DAY_MS);
export const runs: Cue = (realm) => {
  const plan = realm.log.state.plans.get(FIRST);
  return plan && runPlan(realm, plan);
};

export const paysAStep: Cue = (realm) => {
  playCue(realm, runs);
  pressAll(realm);
  for (const id of [...realm.log.state.intents.keys()]) perform(realm, answer(id, "executed"));
  return runs(realm);
};

/** The second signature of a lifting that was proposed on what the realm showed earlier. */
export const liftsAsProposed: Cue = (realm) => {
  const [pending] = realm.log.state.pending.values();
  const change = pending?.change as Extract<drafts.Draft[0], { kind: "freeze.lift" }> | undefined;
  return (
    change && drafts.sign(realm, ["ben"], [change, { is: "lift", scope: "realm", shown: change.releases! }])
  );
};

/** The accounting system has booked no payment, so a lower amount is a credit note. */
export const listsBill =
  (euros: number): Cue =>
  (realm) =>
    listBill(realm, { is: "billed", number: 7, payee: "acme", euros, importer: undefined }, euros);

export const refund: Wish = { operation: "payments.refund", record: `${FIRST}-0`, euros: 60 };
export const repair = asks(SECOND, { operation: "payments.repair", record: FIRST, euros: 60 });

export const refundsCharge = (id: string, euros: number, spelling: string, said: Charge["said"]) =>
  asks(id, { operation: CHARGE_REFUND, euros, charge: { number: 1, spelling, said } });
