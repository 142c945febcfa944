import { createHash } from "node:crypto";
import { newSalt } from "../../../adapters/keys/salt";
import type { Db } from "../../../adapters/store/store";
import type { AgentCaller } from "../../../engine/caller";
import type { Gateway } from "../../../engine/gateway";
import { DAY_MS } from "../../../kernel/calendar/day";
import { isRefusal, refuse, type Refusal } from "../../../kernel/refusal";
import { liveChains } from "../../grants/authority";
import { mediaTypeOf } from "./media-type";
import { findDocument, type StoredDocument } from "./read-document";

export const MAX_DOCUMENT_BYTES = 200 * 2 ** 20;
const MAX_DAILY_BYTES = 2 * 2 ** 30;
const PART_BYTES = 2 ** 20;

export const documentTooLarge = refuse("too_large", "too_large", "A document is at most 200 MB");
const overQuota = refuse("throttled", "too_many_documents", "An agent uploads at most 2 GB in any day");
const noAuthority = refuse(
  "forbidden",
  "no_authority",
  "The agent holds no grant that is valid now, so it cannot upload",
);

type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

async function* partsOf(chunks: Chunks): AsyncGenerator<Buffer<ArrayBuffer>> {
  let held: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of chunks) {
    held.push(chunk);
    if ((length += chunk.length) < PART_BYTES) continue;
    yield Buffer.concat(held);
    [held, length] = [[], 0];
  }
  if (length > 0) yield Buffer.concat(held);
}

export async function deleteUploads(db: Db, uploads: string[]): Promise<void> {
  await db.documentPart.deleteMany({ where: { upload: { in: uploads } } });
  await db.document.deleteMany({ where: { upload: { in: uploads } } });
}

/** Each part has a transaction of its own, so neither memory nor the database is held for a whole file. */
async function storeParts({ store }: Gateway, owner: Owner, upload: string, chunks: Chunks) {
  const hash = createHash("sha256");
  let bytes = 0;
  let position = 0;
  for await (const content of partsOf(chunks)) {
    if ((bytes += content.length) > MAX_DOCUMENT_BYTES) return documentTooLarge;
    hash.update(content);
    const { realm, agent, time } = owner;
    const refusal = await store.write(async ({ db }) => {
      const where = { realm, agent, time: { gt: time - DAY_MS } };
      const { _sum: used } = await db.document.aggregate({ where, _sum: { bytes: true } });
      if ((used.bytes ?? 0) + content.length > MAX_DAILY_BYTES) return overQuota;
      if (position > 0) await db.document.update({ where: { upload }, data: { bytes } });
      else await db.document.create({ data: { upload, ...owner, bytes, type: mediaTypeOf(content) } });
      await db.documentPart.createMany({ data: { upload, position: position++, content } });
    });
    if (refusal) return refusal;
  }
  return bytes > 0 ? hash.digest("hex") : refuse("invalid", "empty_document", "The document is empty");
}

interface Owner {
  realm: string;
  agent: string;
  time: number;
}

/** Stores a file for the caller, under the SHA-256 of its bytes. Storing it again changes nothing. */
export async function storeDocument(
  gateway: Gateway,
  caller: AgentCaller,
  chunks: Chunks,
): Promise<Omit<StoredDocument, "upload"> | Refusal> {
  const { store, id: realm } = gateway;
  const agent = await gateway.read(({ agents }) => ({ ...agents.get(agents.get(caller.agent)!.root)! }));
  if (agent.suspended) return refuse("forbidden", "agent_suspended", "The agent is suspended");
  if (await gateway.read((state, time) => liveChains(state, caller.agent, time).length === 0))
    return noAuthority;
  const owner = { realm, agent: agent.id, time: gateway.now() };
  const upload = newSalt();
  try {
    const digest = await storeParts(gateway, owner, upload, chunks);
    if (isRefusal(digest)) return digest;
    if (!(await findDocument(gateway, agent.id, digest)))
      await store.write(({ db }) => db.document.update({ where: { upload }, data: { digest } }));
    const { bytes, type } = (await findDocument(gateway, agent.id, digest))!;
    return { digest, bytes, type };
  } finally {
    // Whatever did not finish: this upload, or an earlier one whose process died.
    const stale = [{ upload }, { time: { lt: owner.time - DAY_MS } }];
    const unfinished = await store.db.document.findMany({
      where: { realm, agent: agent.id, digest: null, OR: stale },
    });
    const uploads = unfinished.map((row) => row.upload);
    if (uploads.length > 0) await store.write(({ db }) => deleteUploads(db, uploads));
  }
}
