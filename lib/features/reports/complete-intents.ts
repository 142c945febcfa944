import type { Intent } from "../../../prisma/generated/sqlite/client";
import { readEntriesAt } from "../../adapters/store/entries";
import { updateRows } from "../../adapters/store/rows";
import type { Gateway } from "../../engine/gateway";
import type { Entry } from "../../kernel/all-commands";
import { moneyMovedBy } from "../../kernel/bank/play-money";
import type { Params } from "../../kernel/catalogue/param";
import { operationOf } from "../../kernel/lookup";
import { causesIn } from "../intents/causes";
import { referenceKeyOf } from "../intents/projection";

const ROWS_PER_COMMIT = 500;

const indexesOf = ({ entries }: Intent) => entries.split(",").map(Number);

function columnsOf(gateway: Gateway, row: Intent, entries: Entry[]) {
  const state = gateway.peek();
  const operation = operationOf(state, (entries[0] as Entry<"intent.propose">).command.action);
  return {
    ...Object.assign({}, ...entries.filter(({ intent }) => intent === row.id).map(causesIn)),
    money: moneyMovedBy(state, operation),
    reference: referenceKeyOf(operation, JSON.parse(row.params) as Params),
  };
}

/**
 * Fills in from the log what reports need of intents that an earlier release wrote. It works from the newest
 * back, so the oldest tells whether any are left.
 */
export async function completeIntents(gateway: Gateway): Promise<void> {
  const { store, id: realm } = gateway;
  const oldest = await store.db.intent.findFirst({ where: { realm }, orderBy: { entry: "asc" } });
  if (oldest?.money !== null) return;
  for (let before: bigint | undefined; ;) {
    const rows = await store.db.intent.findMany({
      where: { realm, money: null, entry: { lt: before } },
      orderBy: { entry: "desc" },
      take: ROWS_PER_COMMIT,
    });
    if (rows.length === 0) return;
    before = rows.at(-1)!.entry;
    const stored = await readEntriesAt(store.db, realm, [...new Set(rows.flatMap(indexesOf))]);
    const entries = new Map(stored.map(({ index, leaf }) => [index, JSON.parse(leaf) as Entry]));
    await store.commit(async (sql) => {
      for (const row of rows) {
        const own = indexesOf(row).map((index) => entries.get(index)!);
        // Parameters that have been erased meanwhile must not give the row its reference back.
        updateRows(sql, "Intent", [{ id: row.id, params: row.params }], columnsOf(gateway, row, own));
      }
    });
  }
}
