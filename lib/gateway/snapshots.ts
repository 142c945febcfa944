import { deserialize, serialize } from "node:v8";
import manifest from "../../package.json" with { type: "json" };
import type { PublicKey } from "../crypto/public-key";
import { emptyBook, type Book } from "../realm/book";
import { bulk } from "../store/bulk";
import { logSigners } from "./checkpoints";
import type { Parts } from "./gateway";

export const SNAPSHOT_EVERY_ENTRIES = 50_000;

const SAVE = `INSERT INTO "Snapshot" ("realm", "size", "content", "signature") VALUES ? ON CONFLICT ("realm")
  DO UPDATE SET "size" = excluded."size", "content" = excluded."content", "signature" = excluded."signature"`;

/** A snapshot holds for one release only, so the state's shape is free to change between releases. */
const statement = ({ crypto }: Parts, realm: string, content: Uint8Array) =>
  `procura-snapshot ${manifest.version} ${realm} ${crypto.digest(content)}`;

/** `book` must hold only committed entries at the moment of the call. */
export async function saveSnapshot(parts: Parts, realm: string, book: Book): Promise<void> {
  const content = serialize(book);
  const signer = logSigners(parts, book).at(-1)!;
  const signed = parts.crypto.toBase64(signer.sign(statement(parts, realm, content)), "base64url");
  const row = [realm, book.state.size, content, `${signer.publicKey.x}.${signed}`];
  await parts.store.write(({ db }) => bulk(parts.store, db).run(SAVE, [row]));
}

/** The latest snapshot if one of our keys signed it, or else an empty book. */
export async function loadSnapshot(parts: Parts, realm: string): Promise<Book> {
  const row = await parts.store.db.snapshot.findUnique({ where: { realm } });
  const [x = "", signed = ""] = row?.signature.split(".") ?? [];
  const key: PublicKey = { kty: "OKP", crv: "Ed25519", x };
  const signature = parts.crypto.fromBase64(signed, "base64url");
  if (!row || !signature || !parts.keyring.find(key)) return emptyBook();
  return parts.crypto.verify(key, statement(parts, realm, row.content), signature)
    ? (deserialize(row.content) as Book)
    : emptyBook();
}
