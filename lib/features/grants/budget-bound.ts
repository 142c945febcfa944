import { coversOperation, type Budget } from "../../kernel/budgets/budget";
import { capsOf } from "../../kernel/grants/limits";
import type { Terms } from "../../kernel/grants/terms";
import { groupBy } from "../../kernel/group-by";
import { currentOperation } from "../../kernel/lookup";
import { formatMoney, MAX_MINOR } from "../../kernel/money/money";
import { convert, mostWithin } from "../../kernel/money/rates";
import type { RealmState } from "../../kernel/state";
import { unattendedLimits, type Bound, type BoundLine, type Horizon, type Lane } from "./loss-bound";
import { least, mostActions, mostSpent } from "./loss-bound-limits";

/** Grants that spend under one bound. */
export interface Spender {
  /** The budgets that cover every agent that can use them. No other is sure to cap them. */
  budgets: string[];
  chains: Terms[][];
  bound: Bound;
}

/** One lane of one spender. `each` is its largest single action. */
interface Flow extends BoundLine {
  budgets: string[];
  each: bigint;
}

interface Pooling {
  ms: number;
  /** From a budget's currency. Real amounts are whole, so their cap rounds down. A sum of several currencies is not. */
  back: typeof convert;
}

const largest = (values: bigint[]) => values.reduce((high, value) => (value > high ? value : high), 0n);
const sumOf = (lines: { most: bigint }[]) => lines.reduce((sum, { most }) => sum + most, 0n);

/** A chart asks for many horizons, and this depends on none. */
const largestActions = new WeakMap<Spender, Map<string, bigint>>();

function largestAction(spender: Spender, lane: Lane): bigint {
  if (spender.budgets.length === 0) return 0n;
  const known = largestActions.get(spender) ?? new Map<string, bigint>();
  largestActions.set(spender, known);
  const name = `${lane.operation} ${lane.currency}`;
  const capOf = (chain: Terms[]) => {
    const caps = unattendedLimits(chain, lane)?.map(capsOf);
    const figures = caps?.flatMap(({ eachMinor, windows, keyed }) => [
      eachMinor,
      ...[...windows, ...keyed].map(({ totalMinor }) => totalMinor),
    ]);
    return figures ? (least(figures) ?? MAX_MINOR) : 0n;
  };
  if (!known.has(name)) known.set(name, largest(spender.chains.map(capOf)));
  return known.get(name)!;
}

/** The most that a budget lets through unattended, in minor units of `currency`, or in actions without one. */
function ceilingOf(
  { rates }: RealmState,
  budget: Budget,
  currency: string | undefined,
  each: bigint,
  { ms, back }: Pooling,
) {
  const windows = [...budget.limits, ...budget.unattended];
  if (!currency) return mostActions([{ windows }])(ms);
  const own = budget.currency ?? currency;
  const eachMinor = convert(rates, { currency, minor: each }, own);
  if (eachMinor === undefined) return windows.some(({ total, per }) => total && !per) ? 0n : undefined;
  const cap = eachMinor > MAX_MINOR ? undefined : formatMoney({ currency: own, minor: eachMinor });
  const minor = mostSpent([{ each: cap, windows }])(ms);
  return minor === undefined ? undefined : back(rates, { currency: own, minor }, currency);
}

/**
 * Flows in one unit, with those that a budget caps pooled under that cap. The narrowest budget goes first, which
 * is exact where budgets nest or lie apart. Where two overlap in part the result may be high, and is never low.
 */
function pooled(
  state: RealmState,
  flows: Flow[],
  currency: string | undefined,
  pooling: Pooling,
): BoundLine[] {
  const isUnder = (budget: Budget) => (flow: Flow) =>
    coversOperation(budget, currentOperation(state, flow.operation)!.definition) &&
    flow.budgets.includes(budget.id);
  const narrowestFirst = [...state.budgets.values()]
    .map((budget) => ({ budget, covered: new Set(flows.filter(isUnder(budget))) }))
    .sort((left, right) => left.covered.size - right.covered.size);
  let pools = flows.map((flow) => ({ flows: [flow], most: flow.most }));
  for (const { budget, covered } of narrowestFirst) {
    const inside = new Set(pools.filter((pool) => pool.flows.every((flow) => covered.has(flow))));
    if (inside.size === 0) continue;
    const members = [...inside].flatMap((pool) => pool.flows);
    const most = ceilingOf(state, budget, currency, largest(members.map(({ each }) => each)), pooling);
    if (most !== undefined && most < sumOf([...inside]))
      pools = [...pools.filter((pool) => !inside.has(pool)), { flows: members, most }];
  }
  const nameOf = (pool: { flows: Flow[] }) =>
    [...new Set(pool.flows.map(({ operation }) => operation))].join(", ");
  return [...groupBy(pools, nameOf)]
    .map(([operation, alike]) => ({ operation, currency, most: sumOf(alike) }))
    .filter(({ most }) => most > 0n);
}

/** Each currency's figure holds by itself, so a budget that several share is counted in each. `inAll` counts it once. */
export function withinBudgets(state: RealmState, spenders: Spender[]): Bound {
  const flowsIn = (horizon: Horizon) =>
    spenders.flatMap((spender) =>
      spender
        .bound(horizon)
        .map((line) => ({ ...line, budgets: spender.budgets, each: largestAction(spender, line) })),
    );
  const bound: Bound = (horizon) =>
    [...groupBy(flowsIn(horizon), ({ currency, operation }) => currency ?? operation).values()].flatMap(
      (flows) => pooled(state, flows, flows[0]!.currency, { ms: horizon.seconds * 1000, back: mostWithin }),
    );
  bound.inAll = (horizon) => {
    const { rates } = state;
    const priced = flowsIn(horizon).filter(({ currency }) => currency);
    if (!rates || new Set(priced.map(({ currency }) => currency)).size < 2) return undefined;
    const flows: Flow[] = [];
    for (const flow of priced) {
      const [most, each] = [flow.most, flow.each].map((minor) =>
        convert(rates, { currency: flow.currency!, minor }, rates.base),
      );
      if (most === undefined) return undefined;
      flows.push({ ...flow, most, each: each! });
    }
    return {
      currency: rates.base,
      minor: sumOf(pooled(state, flows, rates.base, { ms: horizon.seconds * 1000, back: convert })),
    };
  };
  return bound;
}
