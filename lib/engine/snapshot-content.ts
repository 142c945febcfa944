import { deserialize, serialize } from "node:v8";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import { emptyRealmLog, type RealmLog } from "../kernel/realm-log";

/** Compressed, because SQLite holds the server's thread for as long as it takes to write. */
export const pack = (realmLog: RealmLog): Uint8Array => deflateRawSync(serialize(realmLog), { level: 1 });

export const unpack = (content: Uint8Array | undefined) =>
  content ? (deserialize(inflateRawSync(content)) as RealmLog) : emptyRealmLog();
