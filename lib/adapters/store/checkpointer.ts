import { once } from "node:events";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { packageRoot } from "./package-root";

/** Time spent in commits stands for the pages that they wrote, which the driver does not tell. */
const COMMIT_MS_PER_CHECKPOINT = 20;
/** A command that writes little needs no thread. */
const COMMIT_MS_BEFORE_FIRST = 500;

/**
 * Copies SQLite's write-ahead log into the database on a thread of its own, so that the writer finds little left
 * to copy. Nothing relies on it: if the thread fails, the writer does the work, and reports what is wrong.
 */
export function checkpointer(file: string) {
  let thread: { worker: Worker; exited: Promise<unknown> } | undefined;
  let [commitMs, isBusy] = [0, false];

  function start() {
    const worker = new Worker(join(packageRoot, "dist/checkpoint.worker.js"), { workerData: file });
    worker.on("message", () => (isBusy = false)).unref();
    const ended = () => ([thread, isBusy] = [undefined, false]);
    return { worker, exited: once(worker, "exit").then(ended, ended) };
  }

  return {
    noteCommit(ms: number) {
      commitMs += ms;
      if (isBusy || commitMs < (thread ? COMMIT_MS_PER_CHECKPOINT : COMMIT_MS_BEFORE_FIRST)) return;
      [commitMs, isBusy] = [0, true];
      (thread ??= start()).worker.postMessage("checkpoint");
    },
    async close() {
      thread?.worker.ref();
      thread?.worker.postMessage("close");
      await thread?.exited;
    },
  };
}
