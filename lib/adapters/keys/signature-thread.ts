import { on } from "node:events";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import type { BatchChecker } from "../../verify/signatures";
import { packageRoot } from "../store/package-root";

/** Checks signatures on a second core. The thread keeps the process alive only while it has work. */
export function signatureThread(): BatchChecker {
  const worker = new Worker(join(packageRoot, "dist/signatures.worker.js"));
  const answers = on(worker, "message", { close: ["exit"] });
  let waiting = 0;
  worker.unref();
  return async (batch) => {
    if (waiting++ === 0) worker.ref();
    worker.postMessage(batch, [batch.signatures.buffer]);
    const { done, value } = await answers.next().finally(() => --waiting === 0 && worker.unref());
    if (done) throw new Error("The thread that checks signatures has stopped");
    return (value as [number])[0];
  };
}
