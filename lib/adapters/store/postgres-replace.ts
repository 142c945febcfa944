import { randomBytes } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import type { Pool } from "pg";
import type { Table } from "./tables";

// VACUUM FULL locks a table until all of it is written. Here its rows are copied while a trigger keeps the copy
// current, and the copy then takes its place.

/** Starts the name of all that a rewrite makes for itself. Each copy has a name of its own, so none is mistaken. */
const SCRATCH = "procura_rewrite_";
const PAGES_A_STEP = 64;
/** Writers queue behind a statement that waits for their table, so it soon gives way. */
const IMPATIENT = "SET LOCAL lock_timeout = 40";
const RETRY_MS = 200;
const LOCK_NOT_AVAILABLE = "55P03";

/** Whether a copy would have all that the table has, and nothing else would miss the table. */
export const IS_REPLACEABLE = `current_setting('server_version_num')::int >= 140000
  AND pg_has_role(relowner, 'USAGE') AND has_schema_privilege(relowner, relnamespace, 'CREATE')
  AND relkind = 'r' AND reltablespace = 0 AND relreplident = 'd' AND NOT relrowsecurity AND NOT relispartition
  AND NOT EXISTS (SELECT FROM pg_depend WHERE refclassid = 'pg_class'::regclass AND refobjid = c.oid AND deptype = 'n')
  AND NOT EXISTS (SELECT FROM pg_trigger WHERE tgrelid = c.oid AND tgname NOT LIKE '${SCRATCH}%')
  AND NOT EXISTS (SELECT FROM pg_attribute WHERE attrelid = c.oid AND attacl IS NOT NULL)
  AND NOT EXISTS (SELECT FROM pg_publication_tables WHERE tablename = relname)`;

/** What must not change while the table is copied. */
const shapeOf = (table: string) => `(SELECT concat(relfilenode, ' ', relnatts, ' ', ${IS_REPLACEABLE}, ' ',
    ARRAY(SELECT indexrelid FROM pg_index WHERE indrelid = c.oid ORDER BY 1))
  FROM pg_class c WHERE oid = '${table}'::regclass)`;

const grantee = "CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END";
const privileges = "aclexplode(coalesce(relacl, acldefault('r', relowner)))";
const columnsOf = (index: string) => `substring(pg_get_indexdef(${index}.indexrelid) FROM ' USING .*')`;

/** The statements that give the copy $2 the owner, privileges, settings and index names of the table $1. */
const INHERITANCE = `SELECT 1 AS step, format('REVOKE ALL ON %s FROM %s', oid::regclass, ${grantee}) AS statement
    FROM pg_class, ${privileges} WHERE oid = $2::regclass
  UNION SELECT 2, format('ALTER TABLE %s OWNER TO %s', $2::regclass, relowner::regrole) FROM pg_class WHERE oid = $1::regclass
  UNION SELECT 3, format('GRANT %s ON %s TO %s %s', privilege_type, $2::regclass, ${grantee},
      CASE WHEN is_grantable THEN 'WITH GRANT OPTION' END) FROM pg_class, ${privileges} WHERE oid = $1::regclass
  UNION SELECT 4, format('ALTER INDEX %s RENAME TO %I', twin.indexrelid::regclass, relname)
    FROM pg_index own JOIN pg_class ON oid = own.indexrelid, pg_index twin
    WHERE own.indrelid = $1::regclass AND twin.indrelid = $2::regclass AND ${columnsOf("own")} = ${columnsOf("twin")}
  ORDER BY 1`;

const forEachRow = (statements: string) =>
  `DO $$ DECLARE statement text; BEGIN FOR statement IN ${statements} LOOP EXECUTE statement; END LOOP; END $$`;

export const DROP_MIRRORS = forEachRow(`SELECT format('DROP FUNCTION %s CASCADE', oid::regprocedure)
  FROM pg_proc WHERE proname LIKE '${SCRATCH}%' AND pg_function_is_visible(oid)`);

const DROP_COPIES = forEachRow(`SELECT format('DROP TABLE %s', oid::regclass)
  FROM pg_class WHERE relname LIKE '${SCRATCH}%' AND relkind = 'r' AND pg_table_is_visible(oid)`);

/** Runs the statements as one transaction. They travel together, so no lock is held across a round trip. */
async function whenFree(pool: Pool, statements: string, signal?: AbortSignal): Promise<void> {
  for (; ; await setTimeout(RETRY_MS)) {
    signal?.throwIfAborted();
    try {
      return void (await pool.query(statements));
    } catch (error) {
      if ((error as { code?: string }).code !== LOCK_NOT_AVAILABLE) throw error;
    }
  }
}

/** Drops what a rewrite that failed or was cut off left behind. */
export async function dropCopies(pool: Pool, signal?: AbortSignal): Promise<void> {
  await whenFree(pool, `${IMPATIENT}; ${DROP_MIRRORS}`, signal);
  await pool.query(DROP_COPIES);
}

/** It runs as its owner, since the server's role need have no privilege on the copy. */
function mirrorFunction(copy: string, key: string[]): string {
  const keyOf = (row: string) => key.map((column) => `${row}."${column}"`).join();
  return `CREATE FUNCTION ${copy}() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp
    AS $$ BEGIN
      IF TG_OP <> 'INSERT' THEN DELETE FROM ${copy} AS twin WHERE (${keyOf("twin")}) = (${keyOf("OLD")}); END IF;
      IF TG_OP <> 'DELETE' THEN INSERT INTO ${copy} SELECT NEW.*; END IF;
      RETURN NULL;
    END $$; REVOKE ALL ON FUNCTION ${copy} FROM PUBLIC`;
}

/** `outlastReaders` resolves once no snapshot from before its call is open. To one, the copy would lack rows. */
export async function replaceTable(
  pool: Pool,
  { name, key, bulky }: Table,
  outlastReaders: () => Promise<void>,
  signal?: AbortSignal,
): Promise<void> {
  const one = async <Row extends object>(query: string) => (await pool.query<Row>(query)).rows[0]!;
  const table = `"${name}"`;
  const { schema, options, shape } = await one<{ schema: string; options: string | null; shape: string }>(
    `SELECT relnamespace::regnamespace AS schema, array_to_string(reloptions, ',') AS options, ${shapeOf(table)} AS shape
     FROM pg_class WHERE oid = '${table}'::regclass`,
  );
  const own = SCRATCH + randomBytes(4).toString("hex");
  const copy = `${schema}.${own}`;
  // This lock stops no writer. Waiting for it makes autovacuum give way, which a short wait does not.
  const claim = (tables: string) => `LOCK ${tables} IN SHARE UPDATE EXCLUSIVE MODE`;
  await whenFree(
    pool,
    `${claim(table)}; CREATE TABLE ${copy} (LIKE ${table} INCLUDING ALL) ${options ? `WITH (${options})` : ""};
     ${mirrorFunction(copy, key)}; ${IMPATIENT};
     CREATE TRIGGER ${own} AFTER INSERT OR UPDATE OR DELETE ON ${table} FOR EACH ROW EXECUTE FUNCTION ${copy}()`,
    signal,
  );

  // A row either stays on its page or passes the trigger. FOR SHARE keeps it from doing so while it is copied.
  const { pages } = await one<{ pages: number }>(
    `SELECT (pg_relation_size('${table}') / current_setting('block_size')::int)::int AS pages`,
  );
  for (let page = 0, step = bulky ? 1 : PAGES_A_STEP; page < pages; page += step) {
    const some = `SELECT * FROM ${table} WHERE ctid >= '(${page},0)' AND ctid < '(${page + step},0)' FOR SHARE`;
    await whenFree(pool, `${IMPATIENT}; INSERT INTO ${copy} ${some} ON CONFLICT DO NOTHING`, signal);
  }
  await pool.query(`ANALYZE ${copy}`);
  const { isWhole } = await one<{ isWhole: boolean }>(
    `SELECT (SELECT count(*) FROM ${table}) = (SELECT count(*) FROM ${copy}) AS "isWhole"`,
  );
  if (!isWhole) throw new Error(`The copy of ${table} lacks rows, so the table was kept`);
  await outlastReaders();

  const { rows } = await pool.query<{ step: number; statement: string }>(INHERITANCE, [table, copy]);
  const steps = (...wanted: number[]) =>
    rows.flatMap(({ step, statement }) => (wanted.includes(step) ? statement : [])).join(";");
  await whenFree(
    pool,
    `${claim(`${table}, ${copy}`)};
     DO $$ BEGIN IF ${shapeOf(table)} <> '${shape}' THEN RAISE '${table} was altered while it was being rewritten'; END IF; END $$;
     ${IMPATIENT}; LOCK ${table}, ${copy}; DROP TRIGGER ${own} ON ${table}; ${steps(1, 2, 3)};
     DROP TABLE ${table}; ${steps(4)}; DROP FUNCTION ${copy}; ALTER TABLE ${copy} RENAME TO ${table}`,
    signal,
  );
}
