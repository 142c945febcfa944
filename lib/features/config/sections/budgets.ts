import { budgetSchema } from "../../../kernel/budgets/budget";
import { listSection } from "../list-section";

const unlessEmpty = <T>(list: T[]) => (list.length > 0 ? list : undefined);

export const budgets = listSection({
  things: "budgets",
  item: budgetSchema,
  defaults: () => ({ limits: [], unattended: [] }),
  held: ({ state }) =>
    [...state.budgets.values()].map(({ countsFrom: _from, currency: _currency, ...terms }) => terms),
  set: (terms) => ({ kind: "budget.set", ...terms }),
  remove: (id) => ({ kind: "budget.remove", id }),
  write: (terms) => ({
    ...terms,
    limits: unlessEmpty(terms.limits),
    unattended: unlessEmpty(terms.unattended),
  }),
});
