import type { Db } from "./store";

const ROWS = 1_000_000;

/**
 * Without statistics SQLite takes `realm = ?` to leave ten rows, and then scans a whole realm rather than use
 * the index that fits. Fixed figures give a large database the same plans as a small one, a use that
 * https://sqlite.org/lang_analyze.html allows: a realm is all of a table, and each further column a small part.
 * Those figures are too rough to choose a skip-scan by.
 */
export async function fixStatistics(db: Db): Promise<void> {
  const indexes = await db.$queryRaw<{ table: string; name: string; isUnique: bigint; columns: string }[]>`
    SELECT t.name AS "table", i.name, i."unique" AS "isUnique",
      (SELECT group_concat(name) FROM pragma_index_info(i.name)) AS columns
    FROM sqlite_master t, pragma_index_list(t.name) i WHERE t.type = 'table'`;
  // Analysing the schema's own table makes the table of statistics, and later reads it again.
  await db.$executeRaw`ANALYZE sqlite_master`;
  await db.$executeRaw`DELETE FROM sqlite_stat1`;
  for (const { table, name, isUnique, columns } of indexes) {
    let rows = ROWS;
    const left = columns.split(",").map((column, position, all) => {
      if (Number(isUnique) === 1 && position === all.length - 1) return 1;
      return column === "realm" ? rows : (rows = Math.ceil(rows / 1000));
    });
    await db.$executeRaw`INSERT INTO sqlite_stat1 VALUES (${table}, ${name}, ${[ROWS, ...left, "noskipscan"].join(" ")})`;
  }
  await db.$executeRaw`ANALYZE sqlite_master`;
}
