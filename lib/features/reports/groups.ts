import type { Gateway } from "../../engine/gateway";
import { currentOperation } from "../../kernel/lookup";
import { formatDecimal } from "../../kernel/money/money";
import { payeeName } from "../evidence/names";
import type { Cell } from "./cells";
import { figuresOf, grouped, type Grouping, type MoneyFigures } from "./figures";

export interface Group extends MoneyFigures {
  key: string | null;
  name: string;
}

/** Enough to put lists in order: an amount's figure, whatever its currency. */
export const unitOf = (currency: string) => Number(formatDecimal({ currency, minor: 1n }));

const paidIn = (cells: Cell[]) =>
  cells.reduce(
    (sum, { fate, currency, minor }) =>
      fate === "executed" && currency ? sum + Number(minor) * unitOf(currency) : sum,
    0,
  );

async function nameOf(gateway: Gateway, by: Grouping, key: string | null): Promise<string> {
  const state = gateway.peek();
  if (key === null) return "No payee of the register";
  if (by === "agent") return state.agents.get(key)!.name;
  if (by === "operation") return currentOperation(state, key)!.definition.title;
  return by === "payee" ? payeeName(gateway, key) : key;
}

/** `take` groups from the `skip`th on, those that were paid the most first, and how many there are in all. */
export async function groupsOf(gateway: Gateway, cells: Cell[], by: Grouping, take: number, skip = 0) {
  const ranked = [...grouped(cells, by)]
    .map(([key, own]) => ({ key, own, paid: paidIn(own) }))
    .sort((left, right) => right.paid - left.paid || (`${left.key}` < `${right.key}` ? -1 : 1));
  const groups = ranked.slice(skip, skip + take).map(async ({ key, own }): Promise<Group> => ({
    key,
    name: await nameOf(gateway, by, key),
    ...figuresOf(gateway.peek(), own),
  }));
  return { groups: await Promise.all(groups), count: ranked.length };
}
