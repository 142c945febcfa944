import { createHash } from "node:crypto";
import { buffer } from "node:stream/consumers";
import type { Gateway } from "../../../engine/gateway";
import { refuse, type Refusal } from "../../../kernel/refusal";
import type { MediaType } from "./media-type";

export interface StoredDocument {
  upload: string;
  digest: string;
  type: MediaType;
  bytes: number;
}

/** A document that this agent, or another under the same enrolled agent, has uploaded. */
export async function findDocument(
  gateway: Gateway,
  agent: string,
  digest: string,
): Promise<StoredDocument | undefined> {
  const root = gateway.peek().agents.get(agent)?.root;
  if (root === undefined || !/^[0-9a-f]{64}$/.test(digest)) return undefined;
  const row = await gateway.store.db.document.findFirst({
    where: { realm: gateway.id, agent: root, digest },
  });
  return row ? { upload: row.upload, digest, type: row.type as MediaType, bytes: row.bytes } : undefined;
}

/** Throws before the last part if the content is not what the digest names. */
export async function* documentParts(
  { store }: Gateway,
  { upload, digest, bytes }: StoredDocument,
): AsyncGenerator<Uint8Array> {
  const hash = createHash("sha256");
  for (let position = 0, left = bytes; left > 0; position++) {
    const { content } = await store.db.documentPart.findFirstOrThrow({
      where: { upload, position },
    });
    hash.update(content);
    left -= content.length;
    if (left <= 0 && hash.digest("hex") !== digest)
      throw new Error(`The stored document ${digest} does not match its digest`);
    yield content;
  }
}

/** The whole of one of an agent's documents, if it is no longer than `maxBytes`. */
export async function readDocument(
  gateway: Gateway,
  agent: string,
  digest: string,
  maxBytes: number,
): Promise<Buffer | Refusal> {
  const found = await findDocument(gateway, agent, digest);
  if (!found)
    return refuse("invalid", "document_unknown", "The agent has uploaded no document with this digest");
  if (found.bytes > maxBytes)
    return refuse("too_large", "too_large", `This document may have at most ${maxBytes} bytes`);
  return buffer(documentParts(gateway, found));
}
