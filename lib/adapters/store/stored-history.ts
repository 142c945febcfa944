import { canonical } from "../../kernel/crypto/canonical";
import { INTENT_KEY_PREFIX, type History, type HistoryValue } from "../../kernel/history";
import { rowsByKey } from "./look-ups";
import type { Bulk, Pipeline } from "./store";

/** The part of a realm's history that one transaction has loaded. */
export interface StoredHistory extends History {
  has(keys: string[]): boolean;
  load(keys: string[]): Promise<void>;
  flush(writer: Pipeline): void;
}

const MEMOS = { table: "Memo", key: "key", value: "value" };

const isIntentKey = (key: string) => key.startsWith(INTENT_KEY_PREFIX);

/** Which intents exist is read from the Intent table, which saves a second index on their ids. */
export function storedHistory(sql: Bulk, realm: string): StoredHistory {
  const loaded = new Map<string, HistoryValue | undefined>();
  const changed = new Set<string>();
  return {
    has: (keys) => keys.every((key) => loaded.has(key)),
    get(key) {
      // Taking an unloaded key for an empty one would be a silent wrong answer.
      if (!loaded.has(key))
        throw new Error(`The history key "${key}" is not among those that its command reads`);
      return loaded.get(key);
    },
    set(key, memo) {
      loaded.set(key, memo);
      if (!isIntentKey(key)) changed.add(key);
    },
    async load(keys) {
      const wanted = [...new Set(keys)].filter((key) => !loaded.has(key));
      const [intents, memos] = await Promise.all([
        sql.query<{ id: string }>(
          `SELECT "id" FROM "Intent" WHERE "id" IN (VALUES ?)`,
          wanted.filter(isIntentKey).map((key) => [key.slice(INTENT_KEY_PREFIX.length)]),
        ),
        rowsByKey(
          sql,
          realm,
          MEMOS,
          wanted.filter((key) => !isIntentKey(key)),
        ),
      ]);
      for (const key of wanted) loaded.set(key, undefined);
      for (const { id } of intents) loaded.set(INTENT_KEY_PREFIX + id, {});
      for (const { key, value } of memos) loaded.set(key, JSON.parse(value) as HistoryValue);
    },
    // Canonical, so that a memo is the same text however its entries were grouped into commits.
    flush(writer) {
      writer.send(
        `INSERT INTO "Memo" ("realm", "key", "value") VALUES ? ON CONFLICT ("realm", "key") DO UPDATE SET "value" = excluded."value"`,
        [...changed].map((key) => [realm, key, canonical(loaded.get(key)!)]),
      );
      changed.clear();
    },
  };
}
