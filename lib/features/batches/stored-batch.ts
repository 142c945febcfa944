import type { Batch } from "../../../prisma/generated/sqlite/client";
import { readEntriesAt } from "../../adapters/store/entries";
import type { Gateway } from "../../engine/gateway";
import { intentIdSchema } from "../../kernel/intents/proposal";

export async function findBatch({ store, id: realm }: Gateway, id: string): Promise<Batch | null> {
  return intentIdSchema.safeParse(id).success ? store.db.batch.findFirst({ where: { realm, id } }) : null;
}

/** The intents of a batch's lines, in order. */
export function rowsOfBatch({ store }: Gateway, { realm, entry, size }: Batch) {
  return store.db.intent.findMany({
    where: { realm, entry: { gt: entry, lte: entry + BigInt(size) } },
    orderBy: { entry: "asc" },
  });
}

export async function votesOnBatch({ store }: Gateway, { realm, id }: Batch) {
  const rows = await store.db.vote.findMany({ where: { realm, subject: id }, select: { entry: true } });
  return readEntriesAt(
    store.db,
    realm,
    rows.map(({ entry }) => Number(entry)),
  );
}
