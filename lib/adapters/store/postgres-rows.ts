import type { QueryConfig } from "pg";
import { MAX_PARAMETERS, withMarks } from "./bulk";
import type { Cell } from "./store";

const TYPES: Record<string, string> = {
  string: "text",
  number: "bigint",
  bigint: "bigint",
  boolean: "boolean",
  object: "bytea",
};

/**
 * Sends each column as one array, so that a statement is as quick to parse and plan for many rows as for one.
 */
function overColumns(statement: string, rows: Cell[][]): QueryConfig {
  const values: (Cell | Cell[])[] = [];
  const selected = rows[0]!.map((_cell, position) => {
    const column = rows.map((row) => row[position] ?? null);
    const sample = column.find((cell) => cell !== null);
    if (sample === undefined) return `NULL AS column${position + 1}`;
    // One row goes as it is, which lets the planner see its values and spares a large one the escaping.
    const parameter = `$${values.push(rows.length === 1 ? sample : column)}::${TYPES[typeof sample]}`;
    return `${rows.length === 1 ? parameter : `unnest(${parameter}[])`} AS column${position + 1}`;
  });
  return { text: statement.replace("VALUES ?", () => `SELECT ${selected}`), values };
}

const isLong = (cell: Cell) => typeof cell === "string" && cell.length > 256;

/**
 * In an array every quote is escaped, which for rows of JSON, such as entries, costs more than a parameter for each
 * cell does. No statement is named, since a pooler may send the next transaction to another session.
 */
export function queryOver(statement: string, rows: Cell[][]): QueryConfig {
  const first = rows[0]!;
  return statement.startsWith("INSERT") && first.some(isLong) && rows.length * first.length <= MAX_PARAMETERS
    ? { text: withMarks("postgresql", statement, rows), values: rows.flat() }
    : overColumns(statement, rows);
}
