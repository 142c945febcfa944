import { groupBy } from "../../kernel/group-by";
import { currentOperation } from "../../kernel/lookup";
import { formatMoney } from "../../kernel/money/money";
import { totalsOf } from "../../kernel/money/totals";
import type { RealmState } from "../../kernel/state";
import { FATE_GROUPS, type Fate, type FateGroup } from "../intents/fate";
import type { Cell } from "./cells";

export interface Figure {
  count: number;
  /** One for each currency. */
  totals: string[];
}

/** What became of some intents. */
export interface MoneyFigures extends Record<FateGroup, Figure> {
  count: number;
  /** Paid by the sandbox. It is not in `paid`. */
  play: Figure;
  /** Given to a person, whatever became of them. */
  asked: Figure;
  /** The share of those among all that could have been: not reads, and not observed. */
  askedShare: number | undefined;
}

export const figureOf = (cells: Cell[]): Figure => ({
  count: cells.reduce((sum, { count }) => sum + count, 0),
  totals: totalsOf(cells.map(({ currency, minor }) => (currency ? { currency, minor } : undefined))).map(
    formatMoney,
  ),
});

export function figuresOf(state: RealmState, cells: Cell[]): MoneyFigures {
  const among = (fates: readonly Fate[]) => cells.filter(({ fate }) => fates.includes(fate));
  const payments = among(FATE_GROUPS.paid).filter(({ currency }) => currency);
  const acts = cells.filter(
    ({ fate, operation, heldBy }) =>
      heldBy || (fate !== "observed" && currentOperation(state, operation)!.definition.class !== "read"),
  );
  const [asked, all] = [figureOf(acts.filter(({ heldBy }) => heldBy)), figureOf(acts).count];
  return {
    count: figureOf(cells).count,
    paid: figureOf(payments.filter(({ money }) => money !== "play")),
    play: figureOf(payments.filter(({ money }) => money === "play")),
    open: figureOf(among(FATE_GROUPS.open)),
    stopped: figureOf(among(FATE_GROUPS.stopped)),
    wrong: figureOf(among(FATE_GROUPS.wrong)),
    asked,
    askedShare: all > 0 ? asked.count / all : undefined,
  };
}

export const GROUPINGS = ["agent", "payee", "operation", "rule"] as const;
export type Grouping = (typeof GROUPINGS)[number];

/** The key of an intent that nothing held or denied. */
export const NO_RULE = "within_authority";

function rulesOf({ heldBy, deniedBy }: Cell): string[] {
  const codes = new Set([heldBy, deniedBy].flatMap((list) => JSON.parse(list ?? "[]") as string[]));
  return codes.size > 0 ? [...codes] : [NO_RULE];
}

/** An intent that several rules held counts under each. One that has no payee has the key null. */
export function grouped(cells: Cell[], by: Grouping): Map<string | null, Cell[]> {
  if (by !== "rule") return groupBy(cells, (cell) => cell[by] ?? null);
  const decided = cells.filter(({ fate }) => fate !== "observed");
  const each = decided.flatMap((cell) => rulesOf(cell).map((rule) => ({ ...cell, rule })));
  return groupBy(each, ({ rule }) => rule);
}
