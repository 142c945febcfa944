import { join } from "node:path";
import { bulk } from "../../adapters/store/bulk";
import { copyTables, differingTables, type Side } from "../../adapters/store/copy-tables";
import { lockHead, readEntries, readHead } from "../../adapters/store/entries";
import { withStore } from "../../adapters/store/open-store";
import { UNHURRIED, type Db, type Store } from "../../adapters/store/store";
import { storedHistory } from "../../adapters/store/stored-history";
import { allTables } from "../../adapters/store/tables";
import { collectWrites } from "../../adapters/store/writes";
import { entryIn } from "../../engine/catch-up";
import { assertHead } from "../../engine/checkpoints";
import { DATABASE_FILE, realmsIn } from "../../engine/data-folder";
import type { Dependencies } from "../../engine/gateway";
import { readsOf } from "../../kernel/decide";
import { emptyRealmLog, record } from "../../kernel/realm-log";
import { project } from "../realm/projections";
import { withScratch } from "./scratch";

/** Records and projects a realm's entries as their commits did, but into `scratch`. */
async function replay(dependencies: Dependencies, log: Db, realm: string, scratch: Store): Promise<void> {
  const { crypto, policy } = dependencies;
  const realmLog = emptyRealmLog();
  const { state } = realmLog;
  const head = await readHead(log, realm);
  for await (const page of readEntries(log, realm, 0, head.size)) {
    const entries = page.map((stored) => ({ ...stored, entry: entryIn(dependencies, stored) }));
    await scratch.commit(async (sql) => {
      const history = storedHistory(sql, realm);
      const writes = collectWrites(realm);
      await history.load(entries.flatMap(({ entry }) => readsOf(state, entry.command)));
      for (const { entry, leaf, objects, attachments } of entries) {
        const reads = readsOf(state, entry.command);
        if (!history.has(reads)) await history.load(reads);
        const recorded = record(
          realmLog,
          { entry, leaf },
          { crypto, policy, history, time: entry.time, objects },
        );
        project({ ...recorded, objects, attachments }, { realm, state, policy, writes });
      }
      history.flush(sql);
      await writes.flush(sql);
    });
  }
  assertHead(dependencies, realmLog, head);
}

/**
 * Lends a database that holds what the logs in `db` project to. It is a database of its own so that
 * whatever else a projector writes, such as a message to send, is thrown away with it.
 */
export function withReplayed<T>(
  dependencies: Dependencies,
  folder: string,
  db: Db,
  use: (replayed: Side) => Promise<T>,
): Promise<T> {
  return withScratch(folder, (path) =>
    withStore(join(path, DATABASE_FILE), async (scratch) => {
      for (const realm of await realmsIn({ store: { db } })) await replay(dependencies, db, realm, scratch);
      return use(scratch);
    }),
  );
}

const projections = () => allTables().filter(({ projection }) => projection);

/** The projections that do not say what the log says. It changes nothing, and holds up nobody. */
export function staleProjections(dependencies: Dependencies, folder: string): Promise<string[]> {
  const { dialect, snapshot } = dependencies.store;
  return snapshot((db) =>
    withReplayed(dependencies, folder, db, (replayed) =>
      differingTables(replayed, { dialect, db }, projections()),
    ),
  );
}

/** Replaces the stale projections in one transaction, during which writers wait. Resolves to their names. */
export function rebuildProjections(dependencies: Dependencies, folder: string): Promise<string[]> {
  const { dialect, write } = dependencies.store;
  return write(async ({ db }) => {
    for (const realm of await realmsIn({ store: { db } }))
      await lockHead(bulk(dependencies.store, db), realm);
    return withReplayed(dependencies, folder, db, async (replayed) => {
      const stale = await differingTables(replayed, { dialect, db }, projections());
      await copyTables(
        replayed,
        { dialect, db },
        projections().filter(({ name }) => stale.includes(name)),
      );
      if (stale.length > 0) await db.blockSummary.deleteMany();
      return stale;
    });
  }, UNHURRIED);
}
