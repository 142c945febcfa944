import type { Database } from "better-sqlite3";
import type { Table } from "./tables";

// VACUUM would keep writers out until the whole file is written. Here each table is copied a few rows at a time,
// while triggers keep the copy current, and the two then exchange their pages. Every connection runs with
// `secure_delete`, so dropping the old pages overwrites them. That setting alone is not enough: when SQLite moves
// a row between pages, it can leave the old bytes in the unused middle of a page.

/** Work that may be committed, or given up for good, at any `yield`. */
type Steps = Generator<void>;

/** Starts the name of all that a rewrite makes for itself. */
const SCRATCH = "rewrite ";
const COPY = `${SCRATCH}copy`;
const ROWS_A_STEP = 25;

const quoted = (names: string[], prefix = "") => names.map((name) => `${prefix}"${name}"`).join();

function* dropCopy(connection: Database, rows: number): Steps {
  const some = `DELETE FROM "${COPY}" WHERE rowid IN (SELECT rowid FROM "${COPY}" LIMIT ${rows})`;
  const drain = connection.prepare(some);
  while (drain.run().changes > 0) yield;
  connection.exec(`DROP TABLE "${COPY}"`);
}

export const DROP_TRIGGERS = ["INSERT", "UPDATE", "DELETE"].map(
  (event) => `DROP TRIGGER IF EXISTS "${SCRATCH}${event}"`,
);

/** Drops what a rewrite that failed or was cut off left behind. */
export function* tidySteps(connection: Database): Steps {
  connection.exec(DROP_TRIGGERS.join(";"));
  if (connection.prepare("SELECT 1 FROM sqlite_schema WHERE name = ?").get(COPY))
    yield* dropCopy(connection, 1);
}

/** Earlier releases freed pages without overwriting them. Using them all, and freeing them again, does so. */
function* wipeFreePages(connection: Database): Steps {
  connection.exec(`CREATE TABLE "${COPY}" (filler)`);
  const fill = connection.prepare(`INSERT INTO "${COPY}" VALUES (zeroblob(65536))`);
  while (connection.pragma("freelist_count", { simple: true }) !== 0) yield void fill.run();
  yield* dropCopy(connection, 1);
}

/** Makes an empty twin of the table and of each of its indexes. Returns the names in pairs. */
function createCopy(connection: Database, table: string): [string, string][] {
  const parts = connection
    .prepare("SELECT name, sql FROM sqlite_schema WHERE tbl_name = ? AND rootpage > 0 ORDER BY type DESC")
    .all(table) as { name: string; sql: string | null }[];
  return parts.map(({ name, sql }) => {
    if (sql === null) return [name, name.replace(`_${table}_`, `_${COPY}_`)];
    const twin = name === table ? COPY : SCRATCH + name;
    const kind = /^CREATE (TABLE|(UNIQUE )?INDEX)/.exec(sql)![0];
    const on = name === table ? "" : `ON "${COPY}"`;
    connection.exec(`${kind} "${twin}" ${on} ${sql.slice(sql.indexOf("("))}`);
    return [name, twin];
  });
}

function mirror(connection: Database, { name, key }: Table) {
  const isRow = (row: string) => `(${quoted(key)}) = (${quoted(key, `${row}.`)})`;
  const remove = `DELETE FROM "${COPY}" WHERE ${isRow("OLD")};`;
  const add = `INSERT INTO "${COPY}" SELECT * FROM "${name}" WHERE ${isRow("NEW")};`;
  for (const [event, body] of Object.entries({ INSERT: add, UPDATE: remove + add, DELETE: remove }))
    connection.exec(`CREATE TRIGGER "${SCRATCH}${event}" AFTER ${event} ON "${name}" BEGIN ${body} END`);
}

/** SQLite cannot rename an index, and later migrations must find each by its name. So the names stay. */
function exchangePages(connection: Database, pairs: [string, string][]) {
  const rootOf = connection.prepare("SELECT rootpage FROM sqlite_schema WHERE name = ?").pluck();
  const version = connection.pragma("schema_version", { simple: true }) as number;
  connection.unsafeMode(true).pragma("writable_schema=ON");
  const setRoot = connection.prepare("UPDATE sqlite_schema SET rootpage = ? WHERE name = ?");
  for (const [name, twin] of pairs) {
    const [own, other] = [name, twin].map((each) => BigInt(rootOf.get(each) as number));
    setRoot.run(other, name);
    setRoot.run(own, twin);
  }
  // The new version makes every other connection read the schema again.
  connection.exec(`PRAGMA schema_version=${version + 1}; PRAGMA writable_schema=RESET`).unsafeMode(false);
}

function* rewriteTable(connection: Database, table: Table): Steps {
  const rows = table.bulky ? 1 : ROWS_A_STEP;
  const pairs = createCopy(connection, table.name);
  mirror(connection, table);
  const source = `FROM "${table.name}" WHERE rowid > ?`;
  const last = connection.prepare(`SELECT max(rowid) ${source}`).pluck().get(0) as number | null;
  const endOf = connection.prepare(
    `SELECT max(id) FROM (SELECT rowid AS id ${source} ORDER BY 1 LIMIT ${rows})`,
  );
  const copy = connection.prepare(`INSERT OR IGNORE INTO "${COPY}" SELECT * ${source} AND rowid <= ?`);
  for (let done = 0; done < (last ?? 0); yield) {
    const end = (endOf.pluck().get(done) as number | null) ?? last!;
    copy.run(done, end);
    done = end;
  }
  connection.exec(DROP_TRIGGERS.join(";"));
  exchangePages(connection, pairs);
  yield* dropCopy(connection, rows);
}

/** Nobody else may change the schema between its steps. */
export function* rewriteSteps(connection: Database, tables: Table[]): Steps {
  yield* tidySteps(connection);
  yield* wipeFreePages(connection);
  for (const table of tables) {
    yield* rewriteTable(connection, table);
    yield;
  }
}
