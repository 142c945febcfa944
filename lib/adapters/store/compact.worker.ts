import { parentPort, workerData } from "node:worker_threads";
import Database from "better-sqlite3";

const { file, timeout } = workerData as { file: string; timeout: number };
const connection = new Database(file, { timeout });
try {
  connection.pragma("synchronous=FULL");
  // A reader that would keep the old pages alive is found out before the file is rewritten for nothing.
  const emptiesLog = () => connection.pragma("wal_checkpoint(TRUNCATE)", { simple: true }) === 0;
  parentPort!.postMessage(emptiesLog() && connection.exec("VACUUM") && emptiesLog());
} catch (cause) {
  // The driver's own errors lose their message between threads.
  throw new Error((cause as Error).message, { cause });
} finally {
  connection.close();
}
