import type { Gateway } from "../../engine/gateway";
import { proverFor, type Prover } from "../../formats/tlog/prover";
import { TILE_WIDTH, type Tile } from "../../formats/tlog/tile";
import { leafHash } from "../../kernel/tlog/merkle";

/** A realm's stored log. Reading it needs no keys and no state, so it works on a damaged one too. */
export type StoredLog = Pick<Gateway, "id" | "store" | "crypto">;

const spanOf = ({ index, width }: Omit<Tile, "level">) => ({
  gte: index * TILE_WIDTH,
  lt: index * TILE_WIDTH + width,
});

export async function readLeaves({ store, id }: StoredLog, tile: Omit<Tile, "level">): Promise<string[]> {
  const rows = await store.db.entry.findMany({
    where: { realm: id, index: spanOf(tile) },
    select: { leaf: true },
    orderBy: { index: "asc" },
  });
  return rows.map(({ leaf }) => leaf);
}

export async function readHashes(log: StoredLog, tile: Tile): Promise<Uint8Array[]> {
  if (tile.level === 0) return (await readLeaves(log, tile)).map((leaf) => leafHash(log.crypto, leaf));
  const where = { realm: log.id, level: tile.level, index: spanOf(tile) };
  const rows = await log.store.db.treeNode.findMany({ where, orderBy: { index: "asc" } });
  return rows.map(({ hash }) => Buffer.from(hash, "base64"));
}

export const storedProver = (log: StoredLog, size: number): Prover =>
  proverFor(log.crypto, size, (tile) => readHashes(log, tile));
