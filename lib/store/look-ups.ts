import { bulk } from "./bulk";
import { groupCommit } from "./group-commit";
import type { Store } from "./store";

const MAX_KEYS = 500;

/** Reads one column of a realm's rows by their key. Look-ups that are asked for together share a query. */
export function lookUps(
  store: Store,
  realm: string,
  { table, key, value }: { table: string; key: string; value: string },
): (wanted: string) => Promise<string | undefined> {
  return groupCommit(MAX_KEYS, async (keys: string[]) => {
    const rows = await bulk(store, store.db).query<{ key: string; value: string }>(
      `SELECT "${key}" AS "key", "${value}" AS "value" FROM (VALUES ?) AS wanted CROSS JOIN "${table}"
       WHERE "realm" = column1 AND "${key}" = column2`,
      keys.map((wanted) => [realm, wanted]),
    );
    const found = new Map(rows.map((row) => [row.key, row.value]));
    return keys.map((wanted) => found.get(wanted));
  }).add;
}
