import type { Prisma } from "../../../prisma/generated/sqlite/client";
import type { Cell, Pipeline } from "./store";

export type TableName = Prisma.ModelName;

/** A row of a table, as its Prisma model types it. */
export type Row<T extends TableName> = Extract<
  Prisma.TypeMap["model"][T]["operations"]["createMany"]["args"]["data"],
  unknown[]
>[number];

type Cells = Record<string, Cell | undefined>;

const givenIn = (row: object) => Object.keys(row).filter((name) => (row as Cells)[name] !== undefined);

/** What a row leaves out is null. */
export function insertRows<T extends TableName>(sql: Pipeline, table: T, rows: Row<T>[]): void {
  const names = new Set<string>();
  for (const row of rows) for (const name in row) names.add(name);
  const columns = [...names].sort();
  sql.send(
    `INSERT INTO "${table}" ("${columns.join('", "')}") VALUES ?`,
    rows.map((row) => columns.map((name) => (row as Cells)[name] ?? null)),
  );
}

/** Sets what `data` gives in the rows that equal one of `keys`, each of which names the same columns. */
export function updateRows<T extends TableName>(
  sql: Pipeline,
  table: T,
  keys: Partial<Row<T>>[],
  data: Partial<Row<T>>,
): void {
  if (keys.length === 0) return;
  const [matched, changed] = [Object.keys(keys[0]!), givenIn(data)];
  const where = matched.map((name, position) => `"${name}" = column${position + 1}`);
  // PostgreSQL would take a null that comes from the rows for text.
  const set = changed.map((name, position) =>
    (data as Cells)[name] === null
      ? `"${name}" = NULL`
      : `"${name}" = column${matched.length + position + 1}`,
  );
  const values = changed.map((name) => (data as Cells)[name] as Cell);
  sql.send(
    `UPDATE "${table}" SET ${set.join(", ")} FROM (VALUES ?) AS changed WHERE ${where.join(" AND ")}`,
    keys.map((key) => [...matched.map((name) => (key as Cells)[name] ?? null), ...values]),
  );
}
