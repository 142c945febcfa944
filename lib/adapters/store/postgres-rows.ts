import type { QueryConfig } from "pg";
import type { Cell } from "./direct";

const OID = { bytea: 17, text: 25 };
const CASTS: Record<string, string> = {
  string: "text[]",
  number: "text[]::bigint[]",
  bigint: "text[]::bigint[]",
  boolean: "text[]::boolean[]",
  object: "bytea[]",
};

/**
 * An array as `array_recv` reads it. The driver would write a literal, and escaping every quote in it takes a
 * twentieth of the server's time.
 */
function binaryArray(cells: Cell[], oid: number): Buffer {
  const items = cells.map((cell) => (typeof cell === "object" ? cell : String(cell)));
  const header = [1, Number(items.includes(null)), oid, items.length, 1];
  const size = items.reduce((sum, item) => sum + 4 + Buffer.byteLength(item ?? ""), 4 * header.length);
  const bytes = Buffer.allocUnsafe(size);
  let at = header.reduce((offset, word) => bytes.writeInt32BE(word, offset), 0);
  for (const item of items) {
    const length =
      typeof item === "string" ? bytes.write(item, at + 4) : item && Buffer.from(item).copy(bytes, at + 4);
    at = bytes.writeInt32BE(length ?? -1, at) + (length ?? 0);
  }
  return bytes;
}

const names = new Map<string, string>();

/**
 * Sends each column as one array, so that a statement is as quick to parse and plan for many rows as for one.
 * Only inserts are kept prepared: a look-up that was planned while its table was small would go on scanning it.
 */
export function overColumns(statement: string, rows: Cell[][]): QueryConfig {
  const values: Buffer[] = [];
  const selected = rows[0]!.map((_cell, position) => {
    const column = rows.map((row) => row[position] ?? null);
    const sample = column.find((cell) => cell !== null);
    if (sample === undefined) return `NULL AS column${position + 1}`;
    values.push(binaryArray(column, typeof sample === "object" ? OID.bytea : OID.text));
    return `unnest($${values.length}::${CASTS[typeof sample]}) AS column${position + 1}`;
  });
  const text = statement.replace("VALUES ?", () => `SELECT ${selected}`);
  if (!text.startsWith("INSERT")) return { text, values };
  if (!names.has(text)) names.set(text, `insert ${names.size}`);
  return { name: names.get(text), text, values };
}
