import type { MoneyKind } from "../../kernel/bank/money-kind";
import { FATE_SQL, type Fate } from "../intents/fate";

/** Intents that are alike in all that a report can ask about, counted and added up. */
export interface Cell {
  /** The enrolled agent, also for its sub-agents. */
  agent: string;
  operation: string;
  currency: string | null;
  fate: Fate;
  money: MoneyKind;
  /** Lists of codes, as JSON. */
  heldBy: string | null;
  deniedBy: string | null;
  /** Only where it was asked for. */
  payee?: string | null | undefined;
  count: number;
  minor: bigint;
}

export type CellRow = Omit<Cell, "count" | "minor"> & Record<"count" | "high" | "low", bigint>;

/** Amounts are added in two halves, since a thousand of the largest would overflow SQLite's integers. */
const HALF = 2n ** 26n;

export function selectCells(where: string, byPayee = false): string {
  const columns = `"agent", "operation", "currency", "money", "heldBy", "deniedBy"${byPayee ? ', "payee"' : ""}`;
  return `SELECT ${columns}, ${FATE_SQL} AS "fate", COUNT(*) AS "count",
    CAST(COALESCE(SUM("amountMinor" / ${HALF}), 0) AS BIGINT) AS "high",
    CAST(COALESCE(SUM("amountMinor" % ${HALF}), 0) AS BIGINT) AS "low"
    FROM "Intent" WHERE ${where} GROUP BY ${columns}, "fate"`;
}

/** A sub-agent's id is its enrolled agent's, a dot and more. */
export const rootOf = (agent: string) => agent.split(".")[0]!;

export function cellOf(row: CellRow): Cell {
  const { operation, currency, fate, money, heldBy, deniedBy, payee } = row;
  const [agent, count, minor] = [
    rootOf(row.agent),
    Number(row.count),
    BigInt(row.high) * HALF + BigInt(row.low),
  ];
  return { agent, operation, currency, fate, money, heldBy, deniedBy, payee, count, minor };
}

/** Adds together the items that have the same key. */
export function addUp<Item extends { count: number; minor: bigint }>(
  items: Item[],
  keyOf: (item: Item) => string,
): Item[] {
  const sums = new Map<string, Item>();
  for (const item of items) {
    const key = keyOf(item);
    const sum = sums.get(key);
    if (!sum) sums.set(key, { ...item });
    else [sum.count, sum.minor] = [sum.count + item.count, sum.minor + item.minor];
  }
  return [...sums.values()];
}

export const mergeCells = (cells: Cell[]) =>
  addUp(
    cells,
    ({ agent, operation, currency, fate, money, heldBy, deniedBy, payee }) =>
      `${agent} ${operation} ${currency} ${fate} ${money} ${heldBy} ${deniedBy} ${payee}`,
  );
