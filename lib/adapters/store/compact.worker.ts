import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { parentPort, workerData } from "node:worker_threads";
import Database from "better-sqlite3";
import { isBusy } from "./errors";
import { rewriteSteps, tidySteps } from "./sqlite-rewrite";
import { allTables } from "./tables";

/** How long one transaction works, and then how long other writers have the file to themselves. */
const TURN_MS = 8;
const FIRST_READER_WAIT_MS = 3000;
/** By then the work is done, and would all have to be done again. */
const LAST_READER_WAIT_MS = 60_000;

const file = workerData as string;
const connection = new Database(file, { timeout: 2 * TURN_MS });
/** Its lock keeps a second process from rewriting too, and ends with the process. */
const lock = new Database(join(dirname(file), "rewrite-lock.db"), { timeout: 0 });
let isStopped = false;
parentPort!.once("message", () => (isStopped = true)).unref();

/** Pauses between attempts, for other writers. A locked database is tried again. */
async function until(attempt: () => boolean): Promise<void> {
  for (; ; await setTimeout(TURN_MS)) {
    if (isStopped) throw new Error("The rewrite was stopped");
    try {
      if (attempt()) return;
    } catch (error) {
      if (!isBusy(error)) throw error;
    }
  }
}

function emptyLog(waitMs: number): Promise<void> {
  const deadline = performance.now() + waitMs;
  return until(() => {
    if (performance.now() > deadline)
      throw new Error("An older reader, such as a backup, keeps the write-ahead log from being emptied");
    connection.pragma("wal_checkpoint(PASSIVE)");
    return connection.pragma("wal_checkpoint(TRUNCATE)", { simple: true }) === 0;
  });
}

async function inTurns(steps: Iterator<void>): Promise<void> {
  const schemaVersion = () => connection.pragma("schema_version", { simple: true });
  let version: unknown;
  let isDone = false;
  const turn = connection.transaction(() => {
    if (version !== undefined && version !== schemaVersion())
      throw new Error("The tables were altered while they were being rewritten");
    for (const end = performance.now() + TURN_MS; !isDone && performance.now() < end;)
      isDone = steps.next().done!;
    version = schemaVersion();
  });
  await until(() => {
    // Left to the next writer, the checkpoint would run on the server's own thread.
    connection.pragma("wal_checkpoint(PASSIVE)");
    // In WAL mode only the start of such a transaction can find the database locked, so no step is lost.
    turn.immediate();
    return isDone;
  });
}

try {
  await until(() => connection.exec("PRAGMA synchronous=FULL; PRAGMA secure_delete=ON").open);
  await until(() => lock.exec("BEGIN IMMEDIATE").inTransaction);
  // A reader that would keep the old pages alive is found out before the file is rewritten for nothing.
  await emptyLog(FIRST_READER_WAIT_MS);
  await inTurns(rewriteSteps(connection, allTables())).catch(async (error: unknown) => {
    // If the disk is full, payments need the copy's pages.
    await inTurns(tidySteps(connection)).catch(() => undefined);
    throw error;
  });
  await emptyLog(LAST_READER_WAIT_MS);
} catch (cause) {
  // The driver's own errors lose their message between threads.
  throw new Error((cause as Error).message, { cause });
} finally {
  connection.close();
  lock.close();
}
