import type { Db } from "../adapters/store/store";
import type { Writes } from "../adapters/store/writes";

const ROWS_PER_WRITE = 1000;

/** Makes a function that notes a row, and writes a commit's rows of that kind together. */
export function gathering<Row>(write: (db: Db, rows: Row[]) => Promise<unknown>) {
  const gathered = new WeakMap<Writes, Row[]>();
  return (writes: Writes, row: Row) => {
    const rows = gathered.get(writes);
    if (rows && rows.length < ROWS_PER_WRITE) return void rows.push(row);
    const fresh = [row];
    gathered.set(writes, fresh);
    writes.later((db) => write(db, fresh));
  };
}
