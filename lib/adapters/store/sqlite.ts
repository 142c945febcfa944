import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { PrismaBetterSqlite3 } from "@prisma/adapter-better-sqlite3";
import Database, { type Statement } from "better-sqlite3";
import pLimit from "p-limit";
import { PrismaClient } from "../../../prisma/generated/sqlite/client";
import { checkpointer } from "./checkpointer";
import { isBusy } from "./errors";
import { packageRoot } from "./package-root";
import {
  alreadyEnded,
  TRANSACTION_LIMITS as transactionOptions,
  UNHURRIED,
  type Cell,
  type Pipeline,
  type Store,
} from "./store";

// In WAL mode only `synchronous=FULL` syncs each commit. The rewrite after an erasure relies on `secure_delete`.
// Under steady load the checkpointer never catches up, so the writer's own checkpoint bounds the log, at 40 MB.
const WRITER_PRAGMAS = ["synchronous=FULL", "secure_delete=ON", "wal_autocheckpoint=10000"];

const LOCK_WAIT_MS = 30_000;
const LOCK_POLL_MS = 2;

/** SQLite's own wait for a lock would block the event loop, and with it a holder in this process. */
async function whenUnlocked<T>(attempt: () => T | Promise<T>): Promise<T> {
  for (const deadline = performance.now() + LOCK_WAIT_MS; ; await setTimeout(LOCK_POLL_MS)) {
    try {
      return await attempt();
    } catch (error) {
      if (!isBusy(error)) throw error;
      if (performance.now() > deadline)
        throw new Error(`Another connection kept the database locked for ${LOCK_WAIT_MS / 1000} s`, {
          cause: error,
        });
    }
  }
}

/** One prepared statement serves any number of rows, since there is no round trip to save. */
function transactionsOn(connection: Database.Database, noteCommit: (ms: number) => void): Store["commit"] {
  const prepared = new Map<string, Statement>();

  function execute(text: string, rows: Cell[][]): unknown[] {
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
  }

  return async (work) => {
    await whenUnlocked(() => execute("BEGIN IMMEDIATE", [[]]));
    let isOpen = true;
    function send(statement: string, rows: Cell[][]) {
      // SQLite ends a transaction itself after some errors, such as a full disk.
      if (!isOpen || !connection.inTransaction) throw alreadyEnded();
      return rows.length === 0 ? [] : execute(statement, rows);
    }
    const run = async (statement: string, rows: Cell[][]) => send(statement, rows);
    try {
      const result = await work({ send, run, query: run as Pipeline["query"], lock: async () => {} });
      const started = performance.now();
      execute("COMMIT", [[]]);
      noteCommit(performance.now() - started);
      return result;
    } finally {
      isOpen = false;
      if (connection.inTransaction) execute("ROLLBACK", [[]]);
    }
  };
}

/** On a thread of its own, which takes turns with the writers. */
async function compact(file: string, signal: AbortSignal | undefined): Promise<boolean> {
  signal?.throwIfAborted();
  const worker = new Worker(join(packageRoot, "dist/compact.worker.js"), { workerData: file });
  const stop = () => worker.postMessage("stop");
  signal?.addEventListener("abort", stop);
  const [code] = await once(worker, "exit").finally(() => signal?.removeEventListener("abort", stop));
  if (code !== 0) throw new Error("The thread that rewrites the database has stopped");
  return true;
}

export async function openSqlite(file: string): Promise<Store> {
  // SQLite would let every user read a file that it made itself. Its WAL takes this file's mode.
  if (!existsSync(file)) writeFileSync(file, "", { flag: "a", mode: 0o600 });
  const own = new Database(file, { timeout: 0 }).defaultSafeIntegers();
  for (const pragma of ["journal_mode=WAL", "cache_size=-65536", "temp_store=MEMORY", ...WRITER_PRAGMAS])
    await whenUnlocked(() => own.pragma(pragma));

  const prisma = (timeout: number) =>
    new PrismaClient({
      adapter: new PrismaBetterSqlite3({ url: `file:${file}`, timeout }),
      transactionOptions,
    });
  // The adapter has one connection, so a reader that shared it would see a writer's uncommitted rows. In WAL mode
  // a reader waits for no writer, only for the recovery after a crash.
  const [reader, writer] = [prisma(LOCK_WAIT_MS), prisma(0)];
  await reader.$queryRawUnsafe("PRAGMA query_only=ON");
  for (const pragma of WRITER_PRAGMAS) await whenUnlocked(() => writer.$queryRawUnsafe(`PRAGMA ${pragma}`));
  await whenUnlocked(() =>
    own.exec(`CREATE TABLE IF NOT EXISTS "Migration" ("name" TEXT NOT NULL PRIMARY KEY)`),
  );

  const inTurn = pLimit(1);
  const checkpoints = checkpointer(file);
  const commit = transactionsOn(own, checkpoints.noteCommit);
  return {
    dialect: "sqlite",
    db: reader,
    snapshot: (look) => reader.$transaction(look, UNHURRIED),
    commit: (work) => inTurn(() => commit(work)),
    write: (work, options) =>
      inTurn(() =>
        writer.$transaction(async (db) => {
          // The adapter begins lazily. An empty write takes the file's one lock before anything is read.
          await whenUnlocked(() => db.$executeRaw`DELETE FROM "Migration" WHERE 0`);
          return work({ db, lock: async () => {} });
        }, options),
      ),
    compact: (signal) => compact(file, signal),
    async close() {
      await Promise.all([reader.$disconnect(), writer.$disconnect(), checkpoints.close()]);
      own.close();
    },
  };
}
