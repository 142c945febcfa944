import { budgetMeterName, type Budget } from "../../kernel/budgets/budget";
import { appliesTo, budgetsOver } from "../../kernel/grants/allowances";
import type { Grant } from "../../kernel/grants/grant";
import {
  capsOf,
  limitOf,
  meterKey,
  windowCapsOf,
  type Cap,
  type Charge,
  type LimitKind,
} from "../../kernel/grants/limits";
import { usageOf, type Meter } from "../../kernel/grants/meter";
import { groupBy } from "../../kernel/group-by";
import { currentOperation } from "../../kernel/lookup";
import { formatMoney, money } from "../../kernel/money/money";
import { mostWithin } from "../../kernel/money/rates";
import type { RealmState } from "../../kernel/state";
import type { Remaining } from "../../sdk/wire";
import { least } from "./loss-bound-limits";

const NOTHING: Cap = { count: 0, totalMinor: 0n };

/** What a window has left, which is never less than nothing. */
function leftOf({ seconds, count, totalMinor }: Cap, meter: Meter | undefined, time: number) {
  const used = usageOf(meter, time, seconds);
  return {
    count: count === undefined ? undefined : Math.max(0, count - used.count),
    minor: totalMinor === undefined ? undefined : totalMinor > used.minor ? totalMinor - used.minor : 0n,
  };
}

const budgetsOf = (state: RealmState, agent: string, operation: string) =>
  budgetsOver(state, state.agents.get(agent)!.root, currentOperation(state, operation)!.definition);

/** What a chain and the budgets over its holder allow now, of one operation in one currency. */
export function remainingOf(
  state: RealmState,
  chain: Grant[],
  kinds: LimitKind[],
  charge: Omit<Charge, "minor">,
  time: number,
): Remaining {
  const { currency } = charge;
  const operation = currentOperation(state, charge.operation)!.definition;
  const caps: (bigint | undefined)[] = [];
  const left: ReturnType<typeof leftOf>[] = [];
  const perKey: Cap[] = [];
  for (const kind of kinds) {
    for (const grant of chain) {
      const limit = limitOf(grant, kind, charge);
      const { eachMinor, windows, keyed } = limit
        ? capsOf(limit)
        : { eachMinor: 0n, windows: [NOTHING], keyed: [] };
      caps.push(eachMinor, ...keyed.map(({ totalMinor }) => totalMinor));
      left.push(...windows.map((window) => leftOf(window, grant.meters.get(meterKey(kind, charge)), time)));
      perKey.push(...keyed);
    }
    for (const budget of budgetsOf(state, chain.at(-1)!.agent, operation.name)) {
      const converted = (minor: bigint | undefined) =>
        minor === undefined || !currency
          ? undefined
          : (mostWithin(state.rates, { currency: budget.currency!, minor }, currency) ?? 0n);
      const { windows, keyed } = windowCapsOf(budget[kind]);
      const meter = state.budgetMeters.get(budgetMeterName(budget, kind));
      for (const { count, minor } of windows.map((window) => leftOf(window, meter, time)))
        left.push({ count, minor: converted(minor) });
      const applying = keyed.filter((window) => appliesTo(budget, operation, window));
      caps.push(...applying.map(({ totalMinor }) => converted(totalMinor)));
      perKey.push(...applying);
    }
  }
  const format = (minor: bigint | undefined) =>
    currency && minor !== undefined ? formatMoney({ currency, minor }) : undefined;
  const counts = left.flatMap(({ count }) => count ?? []);
  const [count, total] = [
    counts.length > 0 ? Math.min(...counts) : undefined,
    least(left.map(({ minor }) => minor)),
  ];
  return {
    each: format(count === 0 ? 0n : least([...caps, total])),
    total: format(total),
    count,
    perKey: perKey.length > 0 ? perKey.map(({ totalMinor: _minor, ...window }) => window) : undefined,
  };
}

/** The budgets over an agent's operations. It learns nothing of whom or what else they cover. */
export function budgetsShownTo(state: RealmState, agent: string, operations: string[], time: number) {
  const windowsOf = (budget: Budget, kind: LimitKind) =>
    budget[kind].map((window) => {
      if (window.per) return window;
      const meter = state.budgetMeters.get(budgetMeterName(budget, kind));
      const totalMinor = window.total === undefined ? undefined : money(window.total).minor;
      const { count, minor } = leftOf({ ...window, totalMinor }, meter, time);
      const total = minor === undefined ? undefined : formatMoney({ currency: budget.currency!, minor });
      return { ...window, remaining: { total, count } };
    });
  const covered = operations.flatMap((operation) =>
    budgetsOf(state, agent, operation).map((budget) => ({ budget, operation })),
  );
  return [...groupBy(covered, ({ budget }) => budget)].map(([budget, pairs]) => ({
    id: budget.id,
    operations: pairs.map(({ operation }) => operation),
    limits: windowsOf(budget, "limits"),
    unattended: windowsOf(budget, "unattended"),
  }));
}
