import { chainTo, type Grant } from "../../kernel/grants/grant";
import { hasEnded } from "../../kernel/grants/new-link";
import { currentOperation } from "../../kernel/lookup";
import { displayMoney } from "../../kernel/money/display";
import { formatMoney } from "../../kernel/money/money";
import type { RealmState } from "../../kernel/state";
import { describeKey, describeSeconds } from "../intents/explain";
import { keyCount } from "./bounding-terms";
import { boundOf, boundOfGrants, grantsBehind, spendersOf, type ExposureScope } from "./bounds";
import { withinBudgets } from "./budget-bound";
import { halvingsOfBudget, halvingsOfGrant } from "./halvings";
import type { Bound, Horizon } from "./loss-bound";

const CURRENCIES_ADVISED = 3;
/** Each trial pools all the budgets again. */
const MAX_BUDGET_TRIALS = 40;

/** One sentence about a bound, with the grant or the budget that it is about. */
export interface Advice {
  text: string;
  grant?: string;
  budget?: string;
}

function lowest<T>(items: T[], figureOf: (item: T) => bigint): { item: T; figure: bigint } | undefined {
  const scored = items.map((item) => ({ item, figure: figureOf(item) }));
  return scored.reduce((low, next) => (next.figure < low!.figure ? next : low), scored[0]);
}

function adviceIn(state: RealmState, scope: ExposureScope, horizon: Horizon, currency: string): Advice[] {
  const minorOf = (bound: Bound) =>
    bound(horizon).reduce((sum, line) => (line.currency === currency ? sum + line.most : sum), 0n);
  const shown = (minor: bigint) => displayMoney(formatMoney({ currency, minor }));
  const alone = (realm: RealmState, { id }: Grant) => minorOf(boundOfGrants(realm, { of: "grant", id }));
  const spenders = spendersOf(state, scope).map((spender) => {
    const lines = spender.bound(horizon);
    return { ...spender, bound: () => lines };
  });
  const now = minorOf(withinBudgets(state, spenders));
  const unbudgeted = spenders.reduce((sum, { bound }) => sum + minorOf(bound), 0n);
  const { item: grant, figure } = lowest(grantsBehind(state, scope), (one) => -alone(state, one))!;
  const period = `in any ${describeSeconds(horizon.seconds)}`;
  const halving = (text: string, minor: bigint, about: Omit<Advice, "text">) =>
    minor < now && { ...about, text: `Halving ${text} would bring the bound to ${shown(minor)}.` };

  // A grant's figures are ranked on its own chain, so that the whole scope is worked out only for the best.
  const withGrant = (grants: Iterable<[string, Grant]>, halved: Grant) => ({
    ...state,
    grants: new Map(grants).set(grant.id, halved),
  });
  const chain = chainTo(state.grants, grant).map((link): [string, Grant] => [link.id, link]);
  const ofGrant = lowest([...halvingsOfGrant(grant, currency)], ({ halved }) =>
    alone(withGrant(chain, halved), grant),
  )?.item;
  const ofBudget = lowest(
    [...state.budgets.values()].flatMap(halvingsOfBudget).slice(0, MAX_BUDGET_TRIALS),
    ({ halved }) =>
      minorOf(withinBudgets({ ...state, budgets: new Map(state.budgets).set(halved.id, halved) }, spenders)),
  );
  return [
    scope.of !== "grant" && {
      grant: grant.id,
      text: `The grant “${grant.terms.label}” contributes most: ${shown(-figure)} of the ${shown(unbudgeted)} that grants allow ${period}.`,
    },
    ofGrant &&
      halving(
        ofGrant.text,
        minorOf(boundOf(withGrant(state.grants, ofGrant.halved), scope)),
        scope.of === "grant" ? {} : { grant: grant.id },
      ),
    now < unbudgeted && { text: `Budgets bring ${shown(unbudgeted)} down to ${shown(now)} ${period}.` },
    ofBudget && halving(ofBudget.item.text, ofBudget.figure, { budget: ofBudget.item.halved.id }),
  ].flatMap((advice) => advice || []);
}

function freeKeys(state: RealmState, scope: ExposureScope, time: number): Advice[] {
  const keys = new Set<string>();
  for (const grant of grantsBehind(state, scope)) {
    for (const permission of hasEnded(state, grant, time) ? [] : grant.terms.permissions) {
      const { definition } = currentOperation(state, permission.operation)!;
      for (const { per } of [...permission.limits, ...permission.unattended].flatMap(
        ({ windows }) => windows,
      ))
        if (per && keyCount(permission, definition, per) === undefined) keys.add(describeKey(per));
    }
  }
  if (keys.size === 0) return [];
  const named = new Intl.ListFormat("en").format(keys);
  return [{ text: `Limits ${named} do not lower the bound, since an agent can choose another each time.` }];
}

/** Which grant contributes most to a bound, and which one figure would lower it most. */
export function adviceOn(state: RealmState, scope: ExposureScope, horizon: Horizon): Advice[] {
  const currencies = new Set(boundOf(state, scope)(horizon).flatMap(({ currency }) => currency ?? []));
  return [
    ...[...currencies]
      .slice(0, CURRENCIES_ADVISED)
      .flatMap((currency) => adviceIn(state, scope, horizon, currency)),
    ...freeKeys(state, scope, horizon.from),
  ];
}
