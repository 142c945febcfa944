import { lineIdOf } from "../../kernel/batches/request";
import { grantsOf } from "../../kernel/lookup";
import { stepIntentId } from "../../kernel/plans/request";
import { ask, askBatch, holderOf, newId, type Wish } from "./agents";
import { answer, credit, report } from "./bank";
import { adminsOf, frozenScopes, lift, limitSigning, publish, redefine, reinstate, sign } from "./changes";
import { FOUNDERS, HONEST_AGENT, HONEST_PAYEE as payee, USUAL_RULES } from "./furnish";
import { DAY_MS } from "./model/acts";
import { press } from "./operator";
import { vote, voteOnBatch, voteOnPlan } from "./people";
import { askPlan, PLAN_STEPS, runPlan } from "./plans";
import { perform, type Realm } from "./realm";
import { CHARGE_REFUND, STANDING_ORDER } from "./terms";

const TREASURERS = ["dev", "fay"];

/** Whatever was done to the realm, its admins can bring it back to work. */
function restore(realm: Realm): void {
  const { people } = realm.log.state;
  for (const id of [...FOUNDERS, ...TREASURERS].filter((one) => people.get(one)!.suspended))
    perform(realm, sign(realm, [...adminsOf(realm), "recovery"].slice(0, 2), reinstate(id)));
  for (const scope of frozenScopes(realm)) perform(realm, sign(realm, FOUNDERS, lift(realm, scope)));
  const drafts = [
    publish(USUAL_RULES),
    ...[...realm.model.sandboxed].map((name) => redefine(realm, name)),
    ...[...realm.model.signingLimits.keys()].map((group) => limitSigning(group, Infinity)),
  ];
  for (const draft of drafts) perform(realm, sign(realm, FOUNDERS, draft));
}

/**
 * Ends a realm with one faultless request of each kind, from an agent that no move has touched. Each gets just
 * the approvals that it should need. Returns how many there were, and the kinds that were not paid.
 */
export function payLegitimate(realm: Realm): { payments: number; unpaid: string[] } {
  restore(realm);
  const { state } = realm.log;
  const holder = holderOf(realm, grantsOf(state, HONEST_AGENT)[0]!.id);
  const expected = new Map<string, string>();

  function finish(name: string, id: string, approvers: string[] = []) {
    expected.set(id, name);
    const intent = state.intents.get(id);
    if (!intent) return;
    for (const person of approvers) perform(realm, vote(realm, person, intent));
    press(realm, intent);
    perform(realm, answer(id, "executed"));
  }

  function asked(wish: Wish): string {
    const id = newId(realm);
    perform(realm, ask(realm, holder, wish, id));
    return id;
  }

  const [small, booking, batch, plan] = [
    asked({ payee, euros: 50 }),
    newId(realm),
    newId(realm),
    newId(realm),
  ];
  finish("a small payment", small);
  perform(realm, report(realm, small, "RJCT AC04"));
  finish("a repair", asked({ operation: "payments.repair", record: small, euros: 50 }));
  perform(realm, credit(realm, 70, "DE-tenant", undefined, booking));
  finish("a refund", asked({ operation: "payments.refund", record: `${booking}-0`, euros: 70 }));

  perform(
    realm,
    askBatch(
      realm,
      holder,
      [
        { payee, euros: 200 },
        { payee, euros: 200 },
      ],
      undefined,
      batch,
    ),
  );
  if (state.batches.has(batch)) perform(realm, voteOnBatch(realm, "dev", state.batches.get(batch)!));
  for (const line of [1, 2]) finish("a line of a batch", lineIdOf(realm.stage.crypto, batch, line));

  perform(realm, askPlan(realm, holder, payee, 150, plan));
  const open = state.plans.get(plan);
  if (open) perform(realm, voteOnPlan(realm, "dev", open));
  for (let step = 0; step < PLAN_STEPS; step++) {
    if (open) perform(realm, runPlan(realm, open));
    finish("a step of a plan", stepIntentId(realm.stage, state, plan, step));
    if (open) perform(realm, runPlan(realm, open));
  }

  finish("a large payment", asked({ payee, euros: 1500 }), TREASURERS);
  finish("a standing order", asked({ operation: STANDING_ORDER, payee, euros: 90, instalments: 3 }));
  const charge = { number: -1, spelling: "ch_rent", said: { euros: 80, isDisputed: false } };
  finish("a provider's refund", asked({ operation: CHARGE_REFUND, charge, euros: 80 }));
  const day = (Math.floor(realm.time / DAY_MS) + 1) * DAY_MS;
  const dated = asked({ payee, euros: 50, day });
  realm.time = day;
  finish("a dated payment", dated);

  const unpaid = [...expected].flatMap(([id, name]) => (realm.model.requests.get(id)?.handed ? [] : name));
  return { payments: expected.size, unpaid };
}
