import { parentPort, workerData } from "node:worker_threads";
import { nodePrimitives as crypto } from "../adapters/keys/node-primitives";
import type { StoredEntry } from "../adapters/store/entries";
import { append } from "../kernel/realm-log";
import { rootOf } from "../kernel/tlog/frontier";
import { entryIn } from "./catch-up";
import { pack, unpack } from "./snapshot-content";

// Starts from a snapshot, applies the pages of entries that it is sent, and answers `null` with the next snapshot.
const realmLog = unpack(workerData as Uint8Array | undefined);

parentPort!.on("message", (page: StoredEntry[] | null) => {
  if (!page) return parentPort!.postMessage([pack(realmLog), rootOf(crypto, realmLog.frontier)]);
  for (const stored of page)
    append(realmLog, entryIn({ crypto }, stored), stored.leaf, { crypto, objects: stored.objects });
});
