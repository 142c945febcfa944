import { readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { changeDefinition, parseChange } from "../../kernel/all-changes";
import { budgetMeterName, coversAgent, coversOperation, type Budget } from "../../kernel/budgets/budget";
import { budgetAfter } from "../../kernel/budgets/changes";
import { LIMIT_KINDS, windowCapsOf } from "../../kernel/grants/limits";
import { hasEnded } from "../../kernel/grants/new-link";
import { currentOperation, currentOperations, hasRole } from "../../kernel/lookup";
import { convert } from "../../kernel/money/rates";
import { isRefusal, refuse } from "../../kernel/refusal";
import type { RealmState } from "../../kernel/state";
import { boundOf } from "./bounds";
import { outlookOf } from "./exposure";
import { usageAgainst, type WindowUsage } from "./grant-view";
import { OVERSEERS } from "./names";
import { grantable } from "./read-grantables";

export const RATES_FRESH_DAYS = 30;

/** The age of the rates in days, once that is worth a warning. They stay in force. */
export function staleDays({ rates }: RealmState, time: number): number | undefined {
  const days =
    rates && Object.keys(rates.rates).length > 0 ? Math.floor((time - rates.signedAt) / 86_400_000) : 0;
  return days >= RATES_FRESH_DAYS ? days : undefined;
}

/** The currencies that grants allow under a budget, and that it cannot count. */
function unratedUnder(state: RealmState, budget: Budget, time: number): string[] {
  const currencies = new Set<string>();
  for (const grant of budget.currency ? state.grants.values() : []) {
    if (!coversAgent(budget, state.agents.get(grant.agent)!.root) || hasEnded(state, grant, time)) continue;
    for (const { operation, limits } of grant.terms.permissions) {
      if (!coversOperation(budget, currentOperation(state, operation)!.definition)) continue;
      for (const { currency } of limits) if (currency) currencies.add(currency);
    }
  }
  const lacksRate = (currency: string) =>
    convert(state.rates, { currency, minor: 1n }, budget.currency!) === undefined;
  return [...currencies].filter(lacksRate).sort();
}

const usageIn = (state: RealmState, budget: Budget, time: number): WindowUsage[] =>
  LIMIT_KINDS.toReversed().flatMap((kind) => {
    const meter = state.budgetMeters.get(budgetMeterName(budget, kind));
    const usage = [...usageAgainst(windowCapsOf(budget[kind]).windows, meter, time)];
    return usage.map((window) => ({ ...window, kind, operation: budget.id }));
  });

/** The budgets and the rates, with what a form for either needs. */
export function readBudgets(gateway: Gateway, caller: PersonCaller) {
  return readAs(gateway, caller, OVERSEERS, (state, person, time) => ({
    budgets: [...state.budgets.values()].map((budget) => ({
      ...budget,
      version: state.versions.get(`budget ${budget.id}`) ?? 0,
      usage: usageIn(state, budget, time),
      unrated: unratedUnder(state, budget, time),
    })),
    rates: state.rates,
    ratesVersion: state.versions.get("rates") ?? 0,
    staleDays: staleDays(state, time),
    currency: state.rates?.base ?? [...state.accounts.values()][0]?.currency ?? "EUR",
    agents: [...state.agents.values()].flatMap(({ id, root, name }) =>
      id === root ? { value: id, label: name } : [],
    ),
    operations: currentOperations(state).flatMap((operation) =>
      operation.class === "read" ? [] : grantable(operation),
    ),
    mayEdit: hasRole(person, "admin"),
  }));
}

export const readStaleRates = (gateway: Gateway, caller: PersonCaller) =>
  readAs(gateway, caller, OVERSEERS, (state, _person, time) => ({ days: staleDays(state, time) }));

/** The realm's worst case before and after a change to a budget or the rates, or why the change would be refused. */
export function previewBudgetChange(gateway: Gateway, caller: PersonCaller, input: unknown) {
  const { crypto, policy } = gateway;
  return readAs(gateway, caller, OVERSEERS, (state, _person, time) => {
    const change = parseChange(input);
    if (isRefusal(change)) return change;
    const after = { ...state, budgets: new Map(state.budgets) };
    let budget: Budget | undefined;
    if (change.kind === "rates.set") after.rates = { ...change, signedAt: time };
    else if (change.kind === "budget.remove") after.budgets.delete(change.id);
    else if (change.kind === "budget.set")
      after.budgets.set(change.id, (budget = budgetAfter(state.budgets.get(change.id), change, state.size)));
    else return refuse("invalid", "invalid_change", "This is not a change to a budget or the rates");
    const fault = changeDefinition(change).check(state, change, { crypto, policy, time, id: "" });
    if (fault) return fault;
    const outlook = (realm: RealmState) => outlookOf(boundOf(realm, { of: "realm" }), time);
    const affected = budget ? [budget] : change.kind === "rates.set" ? [...after.budgets.values()] : [];
    return {
      realm: { before: outlook(state), after: outlook(after) },
      unrated: [...new Set(affected.flatMap((one) => unratedUnder(after, one, time)))],
    };
  });
}
