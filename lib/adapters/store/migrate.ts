import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isWriteDenied } from "./errors";
import { fixStatistics } from "./fixed-statistics";
import { packageRoot } from "./package-root";
import { DROP_MIRRORS } from "./postgres-replace";
import { DROP_TRIGGERS } from "./sqlite-rewrite";
import { UNHURRIED, type Db, type Store } from "./store";

const folder = join(packageRoot, "prisma/migrations");

/** SQLite compares text byte by byte unless it is told otherwise, and has no storage parameters. */
const forSqlite = (sql: string) => sql.replaceAll("BYTEA", "BLOB").replace(/ COLLATE "C"| WITH \(.*\)/g, "");

async function missingFrom(db: Db): Promise<string[]> {
  const known = readdirSync(folder).sort();
  const applied = (await db.migration.findMany()).map(({ name }) => name);
  const unknown = applied.find((name) => !known.includes(name));
  if (unknown)
    throw new Error(
      `A newer version of Procura wrote this database (migration ${unknown}). Upgrade to open it.`,
    );
  return known.filter((name) => !applied.includes(name));
}

async function hasTables({ dialect, db }: Store): Promise<boolean> {
  if (dialect === "sqlite") return true;
  const [row] = await db.$queryRaw<
    { found: boolean }[]
  >`SELECT to_regclass('"Migration"') IS NOT NULL AS found`;
  return row!.found;
}

function explainDenial(cause: unknown): never {
  if (!isWriteDenied(cause)) throw cause;
  throw new Error(
    'The database needs a migration, and is read-only or may not be changed by this role. Run "procura migrate" as the owner of its tables',
    { cause },
  );
}

/** Applies missing migrations in one transaction under a lock. Their SQL serves both dialects. */
export async function migrate(store: Store): Promise<void> {
  if ((await hasTables(store)) && (await missingFrom(store.db)).length === 0) return;
  await store
    .write(async ({ db, lock }) => {
      await lock("migrations");
      await db.$executeRawUnsafe(`CREATE TABLE IF NOT EXISTS "Migration" ("name" TEXT NOT NULL PRIMARY KEY)`);
      // The triggers of an unfinished rewrite would fail on an altered table. That rewrite starts again.
      for (const drop of store.dialect === "sqlite" ? DROP_TRIGGERS : [DROP_MIRRORS])
        await db.$executeRawUnsafe(drop);
      for (const name of await missingFrom(db)) {
        const sql = readFileSync(join(folder, name), "utf8");
        const statements = (store.dialect === "sqlite" ? forSqlite(sql) : sql).split(/;\s*$/m);
        for (const statement of statements) if (statement.trim()) await db.$executeRawUnsafe(statement);
        await db.migration.create({ data: { name } });
      }
      if (store.dialect === "sqlite") await fixStatistics(db);
    }, UNHURRIED)
    .catch(explainDenial);
}
