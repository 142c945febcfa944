import type { Batch, Intent } from "../../../prisma/generated/sqlite/client";
import { readEntriesAt } from "../../adapters/store/entries";
import type { Gateway } from "../../engine/gateway";
import { takingTurns } from "../../engine/in-turns";
import type { Entry } from "../../kernel/all-commands";
import { intentIdSchema } from "../../kernel/intents/proposal";
import { groundOfClosing, stopsBehind } from "../queue/stops";

/** A query may name only so many entries, and SQLite holds the thread while it answers. */
const ENTRIES_A_QUERY = 500;

export async function findBatch({ store, id: realm }: Gateway, id: string): Promise<Batch | null> {
  return intentIdSchema.safeParse(id).success ? store.db.batch.findFirst({ where: { realm, id } }) : null;
}

/** The intents of a batch's lines, in order. */
export async function rowsOfBatch({ store }: Gateway, { realm, entry, size }: Batch): Promise<Intent[]> {
  const giveWay = takingTurns();
  const rows: Intent[] = [];
  for (let line = 0; line < size; line += ENTRIES_A_QUERY) {
    const page = { gt: entry + BigInt(line), lte: entry + BigInt(Math.min(size, line + ENTRIES_A_QUERY)) };
    rows.push(
      ...(await store.db.intent.findMany({ where: { realm, entry: page }, orderBy: { entry: "asc" } })),
    );
    await giveWay();
  }
  return rows;
}

export async function votesOnBatch({ store }: Gateway, { realm, id }: Batch) {
  const rows = await store.db.vote.findMany({ where: { realm, subject: id }, select: { entry: true } });
  return readEntriesAt(
    store.db,
    realm,
    rows.map(({ entry }) => Number(entry)),
  );
}

/** The stops that ended any of these lines. */
export async function stopsOfLines(gateway: Gateway, lines: Intent[]) {
  const last = lines.flatMap(({ status, entries }) =>
    status === "cancelled" ? Number(entries.split(",").at(-1)) : [],
  );
  const grounds = [];
  while (last.length > 0) {
    const closings = await readEntriesAt(gateway.store.db, gateway.id, last.splice(0, ENTRIES_A_QUERY));
    grounds.push(...closings.map(({ leaf }) => groundOfClosing(JSON.parse(leaf) as Entry)));
  }
  return stopsBehind(gateway, grounds);
}
