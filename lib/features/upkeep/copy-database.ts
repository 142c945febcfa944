import { copyTables, differingTables } from "../../adapters/store/copy-tables";
import { readHead } from "../../adapters/store/entries";
import { UNHURRIED, type Store } from "../../adapters/store/store";
import { allTables } from "../../adapters/store/tables";
import { catchUp } from "../../engine/catch-up";
import { realmsIn } from "../../engine/data-folder";
import type { Dependencies } from "../../engine/gateway";
import { emptyRealmLog } from "../../kernel/realm-log";

/** Throws unless each stored log, read from its first entry, is the one that its checkpoint signs. */
export async function checkLogs(dependencies: Dependencies): Promise<{ realm: string; size: number }[]> {
  const { db } = dependencies.store;
  const logs = [];
  for (const realm of await realmsIn(dependencies)) {
    const head = await readHead(db, realm);
    await catchUp(dependencies, db, realm, emptyRealmLog(), head);
    logs.push({ realm, size: head.size });
  }
  return logs;
}

export async function assertNoRealm({ db }: Pick<Store, "db">): Promise<void> {
  if ((await db.realm.count()) > 0)
    throw new Error(
      "The database already holds a realm, and nothing is ever written over one. Use an empty one",
    );
}

/** Copies every table as of one moment into an empty database, and commits only if it reads back the same. */
export function copyDatabase(source: Store, target: Store): Promise<void> {
  return source.snapshot((read) =>
    target.write(async ({ db, lock }) => {
      await lock("copy");
      await assertNoRealm({ db });
      const [from, to] = [
        { dialect: source.dialect, db: read },
        { dialect: target.dialect, db },
      ];
      await copyTables(from, to, allTables());
      const differing = await differingTables(from, to, allTables());
      if (differing.length > 0)
        throw new Error(`The copy of ${differing.join(", ")} does not match the original`);
    }, UNHURRIED),
  );
}
