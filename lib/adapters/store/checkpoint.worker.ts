import { parentPort, workerData } from "node:worker_threads";
import Database from "better-sqlite3";

const connection = new Database(workerData as string, { fileMustExist: true });
connection.pragma("synchronous=FULL");

parentPort!.on("message", (order: "checkpoint" | "close") => {
  if (order === "close") return connection.close() && parentPort!.close();
  connection.pragma("wal_checkpoint(PASSIVE)");
  parentPort!.postMessage("done");
});
