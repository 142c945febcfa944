import { existsSync, writeFileSync } from "node:fs";
import type { Database, Statement } from "better-sqlite3";
import { withDirectRun, type DirectRun } from "./direct";
import { TRANSACTION_LIMITS as transactionOptions, UNHURRIED, type Store } from "./store";

/** One prepared statement serves any number of rows, since there is no round trip to save. */
function preparedOnce(connection: Database): DirectRun {
  const prepared = new Map<string, Statement>();
  return (text, rows) => {
    if (!connection.inTransaction) throw new Error("The transaction has already ended");
    if (!prepared.has(text))
      prepared.set(text, connection.prepare(text.replace("VALUES ?", `VALUES (${rows[0]!.map(() => "?")})`)));
    const statement = prepared.get(text)!;
    const found: unknown[] = [];
    for (const row of rows) {
      const cells = row.map((cell) => (typeof cell === "boolean" ? Number(cell) : cell));
      if (statement.reader) for (const one of statement.all(cells)) found.push(one);
      else statement.run(cells);
    }
    return found;
  };
}

export async function openSqlite(file: string): Promise<Store> {
  const [{ PrismaBetterSqlite3 }, { PrismaClient }] = await Promise.all([
    import("@prisma/adapter-better-sqlite3"),
    import("../../../prisma/generated/sqlite/client"),
  ]);
  // SQLite would let every user read a file that it made itself. Its WAL takes this file's mode.
  if (!existsSync(file)) writeFileSync(file, "", { flag: "a", mode: 0o600 });
  // The adapter has one connection, so a reader that shared it would see a writer's uncommitted rows.
  const factory = new PrismaBetterSqlite3({ url: `file:${file}`, timeout: 30_000 });
  const writing = await factory.connect();
  const { provider, adapterName } = factory;
  const writer = new PrismaClient({
    adapter: { provider, adapterName, connect: async () => writing },
    transactionOptions,
  });
  const reader = new PrismaClient({ adapter: factory, transactionOptions });
  const run = preparedOnce((writing as unknown as { client: Database }).client);
  // In WAL mode only `synchronous=FULL` syncs each commit. A longer log would save writes, but emptying it stalls every request.
  for (const pragma of [
    "journal_mode=WAL",
    "synchronous=FULL",
    "cache_size=-65536",
    "wal_autocheckpoint=2000",
  ]) {
    await writer.$queryRawUnsafe(`PRAGMA ${pragma}`);
  }
  await writer.$executeRawUnsafe(`CREATE TABLE IF NOT EXISTS "Migration" ("name" TEXT NOT NULL PRIMARY KEY)`);
  await reader.$queryRawUnsafe("PRAGMA query_only=ON");
  return {
    dialect: "sqlite",
    db: reader,
    snapshot: (look) => reader.$transaction(look, UNHURRIED),
    write: (work, options) =>
      writer.$transaction(async (db) => {
        // The adapter begins lazily. An empty write takes the file's one lock before anything is read.
        await run(`DELETE FROM "Migration" WHERE 0`, [[]]);
        return withDirectRun(db, run, () => work({ db, lock: async () => {} }));
      }, options),
    compact: () =>
      // VACUUM cannot run in a transaction, but only a transaction keeps other writers off this connection.
      writer.$transaction(async (db) => {
        await db.$executeRawUnsafe("COMMIT");
        try {
          await db.$executeRawUnsafe("VACUUM");
          const [log] = await db.$queryRawUnsafe<{ busy: bigint }[]>("PRAGMA wal_checkpoint(TRUNCATE)");
          if (Number(log!.busy) !== 0)
            throw new Error("A reader keeps the write-ahead log from being emptied");
        } finally {
          await db.$executeRawUnsafe("BEGIN");
        }
      }, UNHURRIED),
    close: async () => void (await Promise.all([reader.$disconnect(), writer.$disconnect()])),
  };
}
