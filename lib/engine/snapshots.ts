import { deserialize, serialize } from "node:v8";
import type { PublicKey } from "../kernel/crypto/public-key";
import { emptyRealmLog, type RealmLog } from "../kernel/realm-log";
import { buildDigest } from "./build-digest";
import { logSigners } from "./checkpoints";
import type { Dependencies } from "./gateway";

export const SNAPSHOT_EVERY_ENTRIES = 50_000;

const SAVE = `INSERT INTO "Snapshot" ("realm", "size", "content", "signature") VALUES ? ON CONFLICT ("realm")
  DO UPDATE SET "size" = excluded."size", "content" = excluded."content", "signature" = excluded."signature"`;

/** A snapshot holds only for the build and the V8 that wrote it, so the state's shape is free to change. */
const statement = ({ crypto }: Dependencies, build: string, realm: string, content: Uint8Array) =>
  `procura-snapshot ${build} ${process.versions.v8} ${realm} ${crypto.digest(content)}`;

/** `realmLog` must hold only committed entries at the moment of the call. */
export async function saveSnapshot(
  dependencies: Dependencies,
  realm: string,
  realmLog: RealmLog,
): Promise<void> {
  const content = serialize(realmLog);
  const signer = logSigners(dependencies, realmLog).at(-1)!;
  const signed = dependencies.crypto.toBase64(
    signer.sign(statement(dependencies, buildDigest(), realm, content)),
    "base64url",
  );
  const row = [realm, realmLog.state.size, content, `${signer.publicKey.x}.${signed}`];
  await dependencies.store.commit((sql) => sql.run(SAVE, [row]));
}

/** The latest snapshot if one of our keys signed it, or else an empty log. */
export async function loadSnapshot(dependencies: Dependencies, realm: string): Promise<RealmLog> {
  const build = buildDigest();
  const row = await dependencies.store.db.snapshot.findUnique({ where: { realm } });
  const [x = "", signed = ""] = row?.signature.split(".") ?? [];
  const key: PublicKey = { kty: "OKP", crv: "Ed25519", x };
  const signature = dependencies.crypto.fromBase64(signed, "base64url");
  if (!row || !signature || !dependencies.keyring.find(key)) return emptyRealmLog();
  return dependencies.crypto.verify(key, statement(dependencies, build, realm, row.content), signature)
    ? (deserialize(row.content) as RealmLog)
    : emptyRealmLog();
}
