import { once } from "node:events";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { readLeaves } from "../adapters/store/entries";
import { packageRoot } from "../adapters/store/package-root";
import type { PublicKey } from "../kernel/crypto/public-key";
import type { RealmLog } from "../kernel/realm-log";
import type { RealmState } from "../kernel/state";
import { rootOf } from "../kernel/tlog/frontier";
import { buildDigest } from "./build-digest";
import { logSigners } from "./checkpoints";
import type { Dependencies } from "./gateway";
import { pack, unpack } from "./snapshot-content";

export const SNAPSHOT_EVERY_ENTRIES = 50_000;

const SAVE = `INSERT INTO "Snapshot" ("realm", "size", "content", "signature") VALUES ? ON CONFLICT ("realm")
  DO UPDATE SET "size" = excluded."size", "content" = excluded."content", "signature" = excluded."signature"`;

/** Beyond this, packing takes more than about 40 ms. An open intent or a grant is the size of five payees. */
const isLarge = ({ payees, intents, grants }: RealmState) =>
  payees.size + 5 * (intents.size + grants.size) > 5000;

/** One realm's snapshots. Wherever a `realmLog` is given, it must hold only committed entries at the moment of the call. */
export function snapshotsOf(dependencies: Dependencies, realm: string) {
  const { crypto, store } = dependencies;
  const build = buildDigest();
  /** The last that this process loaded or made. */
  let latest: { size: number; content?: Uint8Array } = { size: 0 };
  let triedAt = 0;
  let saving: Promise<void> | undefined;

  /** A snapshot holds only for the build and the V8 that wrote it, so the state's shape is free to change. */
  const statement = (content: Uint8Array) =>
    `procura-snapshot ${build} ${process.versions.v8} ${realm} ${crypto.digest(content)}`;

  /** The state changes in place, so a thread makes a copy of its own from the last snapshot and the log. */
  async function packInWorker({ state: { size }, frontier }: RealmLog): Promise<Uint8Array> {
    const root = rootOf(crypto, frontier);
    const worker = new Worker(join(packageRoot, "dist/snapshot.worker.js"), { workerData: latest.content });
    async function feed() {
      for await (const page of readLeaves(store.db, realm, latest.size, size)) {
        worker.postMessage(page);
        await setImmediate();
      }
      worker.postMessage(null);
    }
    const [[answer]] = await Promise.all([once(worker, "message"), feed()]).finally(() => worker.terminate());
    const [content, replayed] = answer as [Uint8Array, Uint8Array];
    if (Buffer.compare(replayed, root) !== 0) throw new Error("The stored log has been edited or damaged");
    return content;
  }

  async function save(realmLog: RealmLog, mayStall = false): Promise<void> {
    const { size } = realmLog.state;
    const signer = logSigners(dependencies, realmLog).at(-1)!;
    const content = isLarge(realmLog.state) && !mayStall ? await packInWorker(realmLog) : pack(realmLog);
    latest = { size, content };
    const signed = crypto.toBase64(signer.sign(statement(content)), "base64url");
    await store.commit((sql) => sql.run(SAVE, [[realm, size, content, `${signer.publicKey.x}.${signed}`]]));
  }

  return {
    save,
    /** `mayStall` is for when nobody is being served, and spares replaying what has just been replayed. */
    saveIfDue(realmLog: RealmLog, mayStall = false): void {
      if (saving || realmLog.state.size - triedAt < SNAPSHOT_EVERY_ENTRIES) return;
      triedAt = realmLog.state.size;
      saving = save(realmLog, mayStall)
        .catch((error: unknown) => dependencies.log.warn({ err: error }, "A snapshot could not be saved"))
        .finally(() => (saving = undefined));
    },
    /** The latest snapshot if one of our keys signed it, or else an empty log. */
    async load(): Promise<RealmLog> {
      const row = await store.db.snapshot.findUnique({ where: { realm } });
      const [x = "", signed = ""] = row?.signature.split(".") ?? [];
      const key: PublicKey = { kty: "OKP", crv: "Ed25519", x };
      const signature = crypto.fromBase64(signed, "base64url");
      const isOurs =
        row &&
        signature &&
        dependencies.keyring.find(key) &&
        crypto.verify(key, statement(row.content), signature);
      const content = isOurs ? row.content : undefined;
      const realmLog = unpack(content);
      triedAt = realmLog.state.size;
      latest = { size: triedAt, ...(content && { content }) };
      return realmLog;
    },
    idle: async () => saving,
  };
}
