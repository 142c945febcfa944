import { setTimeout } from "node:timers/promises";
import type { Pool } from "pg";
import { allTables } from "./tables";

const WAIT_MS = 5000;
const POLL_MS = 100;

/** The planner's statistics hold sample values, and that catalogue belongs to the owner of the database. */
const FILES = `SELECT pg_relation_filenode(c.oid) AS file,
    pg_has_role(datdba, 'USAGE') OR pg_has_role(relowner, 'USAGE') AS owned
  FROM pg_class c, pg_database WHERE datname = current_database()
    AND c.oid IN (SELECT to_regclass(quote_ident(name)) FROM unnest($1::text[]) AS name) ORDER BY c.oid`;

/** Whether anything could still read what was deleted before transaction $1: a session, a standby or a slot. */
const HAS_OLDER = `SELECT pg_snapshot_xmin(pg_current_snapshot()) <= $1::xid8 OR EXISTS (
    SELECT FROM (
      SELECT backend_xmin FROM pg_stat_activity
        WHERE coalesce(datname, current_database()) = current_database() AND pid <> pg_backend_pid()
      UNION ALL SELECT unnest(ARRAY[xmin, catalog_xmin]) FROM pg_replication_slots
    ) AS held (horizon) WHERE age(horizon) >= age($1::xid8::xid)
  ) AS found`;

async function outlastOlderReaders(pool: Pool): Promise<void> {
  const now = (await pool.query<{ id: string }>("SELECT pg_current_xact_id()::text AS id")).rows[0]!.id;
  for (
    let waited = 0;
    (await pool.query<{ found: boolean }>(HAS_OLDER, [now])).rows[0]!.found;
    waited += POLL_MS
  ) {
    if (waited >= WAIT_MS)
      throw new Error(
        "An older transaction or replication slot can still read the erased rows, so PostgreSQL keeps them",
      );
    await setTimeout(POLL_MS);
  }
}

/** With no error, VACUUM FULL skips what a role does not own, and copies the rows that an open snapshot can see. */
export async function compact(pool: Pool): Promise<boolean> {
  const names = [...allTables().map(({ name }) => name), "pg_statistic"];
  const files = async () => (await pool.query<{ file: number; owned: boolean }>(FILES, [names])).rows;
  const before = await files();
  if (!before.every(({ owned }) => owned)) return false;
  const tables = names.map((name) => `"${name}"`);
  await pool.query(`ANALYZE ${tables.slice(0, -1).join()}`);
  await outlastOlderReaders(pool);
  await pool.query(`VACUUM FULL ${tables.join()}`);
  return (await files()).every(({ file }, position) => file !== before[position]!.file);
}
