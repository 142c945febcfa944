import { existsSync, renameSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { withStore } from "../../adapters/store/open-store";
import { DATABASE_FILE } from "../../engine/data-folder";
import type { Dependencies } from "../../engine/gateway";
import { assertNoRealm, checkLogs, copyDatabase } from "./copy-database";

/** The SQLite file's name once it has been left. No server opens it, so the log cannot go on in two places. */
export const MOVED_FILE = "moved.db";

/** SQLite leaves WAL mode only when no other connection has the file open, and folds the WAL in as it does. */
function assertUnused(file: string): void {
  const database = new Database(file, { timeout: 0 });
  try {
    database.pragma("journal_mode = DELETE");
  } catch (cause) {
    if ((cause as { code?: string }).code !== "SQLITE_BUSY") throw cause;
    throw new Error(`${file} is in use. Stop the server first`, { cause });
  } finally {
    database.close();
  }
}

/** Moves a folder's SQLite database into the empty PostgreSQL database of `dependencies`, with the same logs. */
export async function moveToPostgres(dependencies: Dependencies, folder: string) {
  if (dependencies.store.dialect !== "postgresql")
    throw new Error("Set DATABASE_URL to the empty PostgreSQL database to move to");
  const [file, moved] = [join(folder, DATABASE_FILE), join(folder, MOVED_FILE)];
  if (existsSync(moved))
    throw new Error(
      `${moved} is left from an earlier move. If that did not finish, rename it to ${DATABASE_FILE}`,
    );
  if (!existsSync(file)) throw new Error(`${folder} holds no SQLite database`);
  await assertNoRealm(dependencies.store);
  assertUnused(file);
  renameSync(file, moved);
  try {
    return await withStore(moved, async (store) => {
      const logs = await checkLogs({ ...dependencies, store });
      await copyDatabase(store, dependencies.store);
      return logs;
    });
  } catch (error) {
    // A commit that was reported as failed may have happened, and then the file must stay retired.
    if ((await dependencies.store.db.realm.count()) === 0) renameSync(moved, file);
    throw error;
  }
}
