import { z } from "zod";
import { idSchema } from "../catalogue/names";
import { defineChange, missing } from "../change";
import { hasKey, noSuchKey } from "../grants/keys";
import { LIMIT_KINDS } from "../grants/limits";
import { emptyMeter } from "../grants/meter";
import { currentOperation, currentOperations } from "../lookup";
import { refuse, type Refusal } from "../refusal";
import type { RealmState } from "../state";
import { budgetMeterName, budgetSchema, currenciesOf, type Budget, type BudgetTerms } from "./budget";

const MAX_BUDGETS = 200;

const targets = ({ id }: { id: string }) => [`budget ${id}`];
const invalid = (message: string, field: string) => refuse("invalid", "invalid_change", message, field);

function checkScope(state: RealmState, { agents = [], operations = [] }: BudgetTerms): Refusal | undefined {
  const stranger = agents.find((agent) => state.agents.get(agent)?.root !== agent);
  if (stranger !== undefined) return missing(`agent ${stranger}`, "agents");
  for (const name of operations) {
    const operation = currentOperation(state, name)?.definition;
    if (!operation) return missing(`operation ${name}`, "operations");
    if (operation.class === "read")
      return invalid(`${name} only reads, so no budget counts it`, "operations");
  }
  return undefined;
}

/** Refuses a window that could never count anything. */
function checkWindows(state: RealmState, terms: BudgetTerms): Refusal | undefined {
  if (terms.limits.length + terms.unattended.length === 0)
    return invalid("Give at least one window", "limits");
  if (currenciesOf(terms).length > 1)
    return invalid("Give all of a budget's totals in one currency. Others are converted to it", "limits");
  const named = terms.operations?.map((name) => currentOperation(state, name)!.definition);
  const priced = (named ?? currentOperations(state)).filter(({ exposure }) => exposure);
  for (const kind of LIMIT_KINDS) {
    for (const [position, { per, total }] of terms[kind].entries()) {
      const field = `${kind}.${position}`;
      if (total && priced.length === 0)
        return invalid("None of its operations moves money: give a count only", `${field}.total`);
      if (per === undefined) continue;
      const lacking = named?.find((operation) => !hasKey(operation, per));
      if (lacking) return invalid(noSuchKey(lacking, per), `${field}.per`);
      if (!named && !priced.some((operation) => hasKey(operation, per)))
        return invalid(`No operation that moves money has a ${per}`, `${field}.per`);
    }
  }
  return undefined;
}

/** The budget that `terms` make of the one in force, if any. */
export function budgetAfter(before: Budget | undefined, terms: BudgetTerms, index: number): Budget {
  const { id, agents, operations, limits, unattended } = terms;
  const [currency] = currenciesOf(terms);
  const countsFrom = before && before.currency === currency ? before.countsFrom : index;
  return { id, agents, operations, limits, unattended, currency, countsFrom };
}

function dropMeters(state: RealmState, budget: Budget): void {
  for (const kind of LIMIT_KINDS) state.budgetMeters.delete(budgetMeterName(budget, kind));
}

export const setBudget = defineChange({
  schema: z.strictObject({ kind: z.literal("budget.set"), ...budgetSchema.shape }),
  since: 2,
  type: "budget.set",
  targets,
  check(state, terms) {
    if (!state.budgets.has(terms.id) && state.budgets.size >= MAX_BUDGETS)
      return invalid(`A realm has at most ${MAX_BUDGETS} budgets`, "id");
    return checkScope(state, terms) ?? checkWindows(state, terms);
  },
  apply(state, terms, { index }) {
    const before = state.budgets.get(terms.id);
    const budget = budgetAfter(before, terms, index);
    state.budgets.set(budget.id, budget);
    if (before?.countsFrom === budget.countsFrom) return;
    if (before) dropMeters(state, before);
    for (const kind of LIMIT_KINDS) state.budgetMeters.set(budgetMeterName(budget, kind), emptyMeter());
  },
});

export const removeBudget = defineChange({
  schema: z.strictObject({ kind: z.literal("budget.remove"), id: idSchema }),
  since: 2,
  type: "budget.removed",
  targets,
  check: ({ budgets }, { id }) => (budgets.has(id) ? undefined : missing(`budget ${id}`)),
  apply(state, { id }) {
    dropMeters(state, state.budgets.get(id)!);
    state.budgets.delete(id);
  },
});
