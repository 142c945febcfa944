import { chainTo, type Grant } from "../../kernel/grants/grant";
import { LIMIT_KINDS, type LimitKind } from "../../kernel/grants/limits";
import { hasEnded } from "../../kernel/grants/new-link";
import type { Limit, LimitWindow } from "../../kernel/grants/terms";
import { currentOperation } from "../../kernel/lookup";
import { displayMoney } from "../../kernel/money/display";
import { formatMoney, money } from "../../kernel/money/money";
import type { RealmState } from "../../kernel/state";
import { describeKey, describeSeconds } from "../intents/explain";
import { keyCount } from "./bounding-terms";
import { boundOf, boundOfGrants, grantsBehind, type ExposureScope } from "./bounds";
import type { Bound, Horizon } from "./loss-bound";

const CURRENCIES_ADVISED = 3;
/** Each trial works the whole bound out again. */
const MAX_BUDGET_TRIALS = 16;

/** One sentence about a bound, with the grant or the budget that it is about. */
export interface Advice {
  text: string;
  grant?: string;
  budget?: string;
}

/** One figure halved, and the realm as it would then be. */
interface Trial extends Advice {
  state: RealmState;
}

const KINDS: Record<LimitKind, string> = { limits: "hard", unattended: "unattended" };
const half = (amount: string) => formatMoney({ ...money(amount), minor: (money(amount).minor + 1n) / 2n });

function halvedWindows(windows: LimitWindow[]) {
  return windows.flatMap((window, place) => {
    const { seconds, count, total, per } = window;
    const period = `${per ? `${describeKey(per)} ` : ""}${seconds ? `in any ${describeSeconds(seconds)}` : "in all"}`;
    const trial = (figure: string, less: Partial<LimitWindow>) => ({
      what: `${figure} ${period}`,
      windows: windows.with(place, { ...window, ...less }),
    });
    return [
      ...(total ? [trial(displayMoney(total), { total: half(total) })] : []),
      ...(count ? [trial(`${count} actions`, { count: Math.ceil(count / 2) })] : []),
    ];
  });
}

const halvedLimits = (limit: Limit) => [
  ...halvedWindows(limit.windows).map(({ what, windows }) => ({ what, less: { ...limit, windows } })),
  ...(limit.each ? [{ what: `${displayMoney(limit.each)} an action`, less: { ...limit, each: half(limit.each) } }] : []),
];

function* halvings(grant: Grant, currency: string) {
  const { terms } = grant;
  for (const [position, permission] of terms.permissions.entries()) {
    for (const kind of LIMIT_KINDS.toReversed()) {
      const place = permission[kind].findIndex((limit) => limit.currency === currency);
      for (const { what, less } of place < 0 ? [] : halvedLimits(permission[kind][place]!)) {
        const permissions = terms.permissions.with(position, { ...permission, [kind]: permission[kind].with(place, less) });
        const text = `its ${KINDS[kind]} limit of ${what} for ${permission.operation}`;
        yield { text, halved: { ...grant, terms: { ...terms, permissions } } };
      }
    }
  }
}

const budgetTrials = (state: RealmState): Trial[] =>
  [...state.budgets.values()].flatMap((budget) =>
    LIMIT_KINDS.flatMap((kind) =>
      halvedWindows(budget[kind].filter(({ per }) => !per)).map(({ what, windows }) => ({
        budget: budget.id,
        text: `the ${KINDS[kind]} ${what} of the budget ${budget.id}`,
        state: { ...state, budgets: new Map(state.budgets).set(budget.id, { ...budget, [kind]: windows }) },
      })),
    ),
  );

function lowest<T>(items: T[], figureOf: (item: T) => bigint): { item: T; figure: bigint } | undefined {
  const scored = items.map((item) => ({ item, figure: figureOf(item) }));
  return scored.reduce((low, next) => (next.figure < low!.figure ? next : low), scored[0]);
}

function adviceIn(state: RealmState, scope: ExposureScope, horizon: Horizon, currency: string): Advice[] {
  const minorOf = (bound: Bound) =>
    bound(horizon).reduce((sum, line) => (line.currency === currency ? sum + line.most : sum), 0n);
  const shown = (minor: bigint) => displayMoney(formatMoney({ currency, minor }));
  const alone = (realm: RealmState, { id }: Grant) => minorOf(boundOfGrants(realm, { of: "grant", id }));
  const [now, unbudgeted] = [minorOf(boundOf(state, scope)), minorOf(boundOfGrants(state, scope))];
  const { item: grant, figure } = lowest(grantsBehind(state, scope), (one) => -alone(state, one))!;
  const period = `in any ${describeSeconds(horizon.seconds)}`;
  const advice: Advice[] = [];
  if (scope.of !== "grant") {
    const text = `The grant “${grant.terms.label}” contributes most: ${shown(-figure)} of the ${shown(unbudgeted)} that grants allow ${period}.`;
    advice.push({ grant: grant.id, text });
  }
  if (now < unbudgeted) advice.push({ text: `Budgets bring ${shown(unbudgeted)} down to ${shown(now)} ${period}.` });

  // Trials are ranked on the one chain, so that the whole scope is worked out only for the best.
  const tried = (grants: Iterable<[string, Grant]>, halved: Grant) => ({ ...state, grants: new Map(grants).set(grant.id, halved) });
  const chain = chainTo(state.grants, grant).map((link): [string, Grant] => [link.id, link]);
  const best = lowest([...halvings(grant, currency)], ({ halved }) => alone(tried(chain, halved), grant))?.item;
  const ofGrant = best ? [{ grant: grant.id, text: best.text, state: tried(state.grants, best.halved) }] : [];
  for (const trials of [ofGrant, budgetTrials(state).slice(0, MAX_BUDGET_TRIALS)] as Trial[][]) {
    const found = lowest(trials, (trial) => minorOf(boundOf(trial.state, scope)));
    if (!found || found.figure >= now) continue;
    const { state: _state, text, ...about } = found.item;
    advice.push({ ...about, text: `Halving ${text} would bring the bound to ${shown(found.figure)}.` });
  }
  return advice;
}

function freeKeys(state: RealmState, scope: ExposureScope, time: number): Advice[] {
  const keys = new Set<string>();
  for (const grant of grantsBehind(state, scope)) {
    for (const permission of hasEnded(state, grant, time) ? [] : grant.terms.permissions) {
      const { definition } = currentOperation(state, permission.operation)!;
      for (const { per } of [...permission.limits, ...permission.unattended].flatMap(({ windows }) => windows))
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
    ...[...currencies].slice(0, CURRENCIES_ADVISED).flatMap((currency) => adviceIn(state, scope, horizon, currency)),
    ...freeKeys(state, scope, horizon.from),
  ];
}
