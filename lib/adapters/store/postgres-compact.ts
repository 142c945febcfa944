import { setTimeout } from "node:timers/promises";
import type { Pool } from "pg";
import { dropCopies, IS_REPLACEABLE, replaceTable } from "./postgres-replace";
import { allTables } from "./tables";

const WAIT_MS = 5000;
/** Once a table has been copied, that work would have to be done again. */
const LONG_WAIT_MS = 600_000;
const POLL_MS = 100;
/** VACUUM FULL is done with a table of this size before its writers notice. */
const SMALL_BYTES = 2 ** 19;

/** The planner's statistics hold sample values, and that catalogue belongs to the owner of the database. */
const FILES = `SELECT pg_relation_filenode(c.oid) AS file, relname AS name,
    pg_total_relation_size(c.oid) > ${SMALL_BYTES} AND ${IS_REPLACEABLE} AS "isCopied",
    pg_has_role(datdba, 'USAGE') OR pg_has_role(relowner, 'USAGE') AS owned
  FROM pg_class c, pg_database WHERE datname = current_database()
    AND c.oid IN (SELECT to_regclass(quote_ident(name)) FROM unnest($1::text[]) AS name) ORDER BY relname`;

/** Whether anything could still read what was deleted before transaction $1: a session, a standby or a slot. */
const HAS_OLDER = `SELECT pg_snapshot_xmin(pg_current_snapshot()) <= $1::xid8 OR EXISTS (
    SELECT FROM (
      SELECT backend_xmin FROM pg_stat_activity
        WHERE coalesce(datname, current_database()) = current_database() AND pid <> pg_backend_pid()
      UNION ALL SELECT unnest(ARRAY[xmin, catalog_xmin]) FROM pg_replication_slots
    ) AS held (horizon) WHERE age(horizon) >= age($1::xid8::xid)
  ) AS found`;

async function outlastOlderReaders(pool: Pool, waitMs: number, signal?: AbortSignal): Promise<void> {
  const now = (await pool.query<{ id: string }>("SELECT pg_current_xact_id()::text AS id")).rows[0]!.id;
  for (
    let waited = 0;
    (await pool.query<{ found: boolean }>(HAS_OLDER, [now])).rows[0]!.found;
    waited += POLL_MS
  ) {
    if (waited >= waitMs)
      throw new Error(
        "An older transaction or replication slot can still read the erased rows, so PostgreSQL keeps them",
      );
    await setTimeout(POLL_MS, undefined, { signal });
  }
}

/** One process rewrites at a time. A statement that waited for the lock would count as an older reader. */
async function alone<T>(pool: Pool, signal: AbortSignal | undefined, work: () => Promise<T>): Promise<T> {
  const holder = await pool.connect();
  try {
    await holder.query(
      "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = 0",
    );
    const take = "SELECT pg_try_advisory_xact_lock(hashtext('rewrite')) AS taken";
    while (!(await holder.query<{ taken: boolean }>(take)).rows[0]!.taken)
      await setTimeout(POLL_MS, undefined, { signal });
    return await work();
  } finally {
    holder.release(true);
  }
}

/** With no error, VACUUM FULL skips what a role does not own, and copies the rows that an open snapshot can see. */
export async function compact(pool: Pool, signal?: AbortSignal): Promise<boolean> {
  const tables = allTables();
  const names = [...tables.map(({ name }) => name), "pg_statistic"];
  const files = async () =>
    (await pool.query<{ file: number; name: string; isCopied: boolean; owned: boolean }>(FILES, [names]))
      .rows;
  if (!(await files()).every(({ owned }) => owned)) return false;
  return alone(pool, signal, async () => {
    await outlastOlderReaders(pool, WAIT_MS, signal);
    await dropCopies(pool, signal);
    const before = await files();
    const large = tables.filter(({ name }) => before.some((file) => file.name === name && file.isCopied));
    try {
      for (const table of large)
        await replaceTable(pool, table, () => outlastOlderReaders(pool, LONG_WAIT_MS, signal), signal);
    } catch (error) {
      // If the disk is full, payments need the copy's space.
      await dropCopies(pool, signal).catch(() => undefined);
      throw error;
    }
    const rest = names
      .filter((name) => !large.some((table) => table.name === name))
      .map((name) => `"${name}"`);
    await pool.query(`ANALYZE ${rest.slice(0, -1).join()}`);
    await outlastOlderReaders(pool, large.length > 0 ? LONG_WAIT_MS : WAIT_MS, signal);
    await pool.query(`VACUUM FULL ${rest.join()}`);
    return (await files()).every(({ file }, position) => file !== before[position]!.file);
  });
}
