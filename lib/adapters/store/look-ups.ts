import { bulk } from "./bulk";
import { groupCommit } from "./group-commit";
import type { Bulk, Store } from "./store";

const MAX_KEYS = 500;

/** A table whose primary key is `realm` and `key`, and the column to read from it. */
interface Column {
  table: string;
  key: string;
  value: string;
}

/** The values of those of a realm's keys that have a row. */
export function rowsByKey(sql: Bulk, realm: string, { table, key, value }: Column, keys: string[]) {
  return sql.query<{ key: string; value: string }>(
    `SELECT "${key}" AS "key", "${value}" AS "value" FROM (VALUES ?) AS wanted CROSS JOIN "${table}"
     WHERE "realm" = column1 AND "${key}" = column2`,
    keys.map((wanted) => [realm, wanted]),
  );
}

/** Reads one value at a time. Look-ups that are asked for together share a query. */
export function lookUps(
  store: Store,
  realm: string,
  column: Column,
): (wanted: string) => Promise<string | undefined> {
  return groupCommit(MAX_KEYS, async (keys: string[]) => {
    const rows = await rowsByKey(bulk(store, store.db), realm, column, keys);
    const found = new Map(rows.map((row) => [row.key, row.value]));
    return keys.map((wanted) => found.get(wanted));
  }).add;
}
