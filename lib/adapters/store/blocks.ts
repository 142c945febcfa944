import type { Db, Pipeline } from "./store";

/** Reports read the log in blocks of this many entries, and a finished block through its summaries. */
export const BLOCK_ENTRIES = 8192;

export const blockOf = (entry: number) => Math.floor(entry / BLOCK_ENTRIES);

const FORGET_TOTALS = `DELETE FROM "BlockSummary" WHERE ("realm", "kind", "block") IN (
  SELECT "realm", 'totals', "entry" / ${BLOCK_ENTRIES} FROM (VALUES ?) AS changed CROSS JOIN "Intent" WHERE "id" = column1)`;

/** Goes in the commit that changes these intents, so a total that is stored is never out of date. */
export function forgetTotals(sql: Pipeline, intents: string[]): void {
  sql.send(
    FORGET_TOTALS,
    intents.map((id) => [id]),
  );
}

export const forgetSummaries = (db: Db, realm: string, entry: number) =>
  db.blockSummary.deleteMany({ where: { realm, block: blockOf(entry) } });
