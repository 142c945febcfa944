import type { Primitives } from "../../kernel/crypto/primitives";
import { appendLeaf, emptyFrontier, rootOf, TILE_HEIGHT } from "../../kernel/tlog/frontier";
import { joinSubtrees } from "../../kernel/tlog/merkle";
import { consistencySpans, inclusionSpans, type Span } from "./proof";
import { TILE_WIDTH, tilePath, tileWidth, type Tile } from "./tile";

/** Gives exactly `tile.width` hashes, from a store or from `/log`. */
export type TileReader = (tile: Tile) => Promise<Uint8Array[]>;

/** Builds proofs within one tree. It trusts its tiles: check what it gives against a signed root. */
export interface Prover {
  inclusion(index: number): Promise<Uint8Array[]>;
  consistency(oldSize: number): Promise<Uint8Array[]>;
  /** The root that the tree had when it held `oldSize` leaves. */
  rootAt(oldSize: number): Promise<Uint8Array>;
}

/** Cuts a span of an RFC 6962 tree into perfect subtrees, largest first. */
function* perfectSubtrees({ start, end }: Span) {
  while (start < end) {
    let height = 0;
    while (2 ** (height + 1) <= end - start) height++;
    yield { start, height };
    start += 2 ** height;
  }
}

export function proverFor(crypto: Primitives, size: number, readTile: TileReader): Prover {
  const tiles = new Map<string, Promise<Uint8Array[]>>();

  function tileAt(level: number, index: number) {
    const tile = { level, index, width: tileWidth({ level, index }, size) };
    const path = tilePath(tile);
    if (!tiles.has(path)) tiles.set(path, readTile(tile));
    return tiles.get(path)!;
  }

  async function perfectRoot({ start, height }: { start: number; height: number }) {
    const level = Math.floor(height / TILE_HEIGHT);
    const first = start / TILE_WIDTH ** level;
    const hashes = await tileAt(level, Math.floor(first / TILE_WIDTH));
    const offset = first % TILE_WIDTH;
    const subtree = emptyFrontier();
    for (const hash of hashes.slice(offset, offset + 2 ** (height % TILE_HEIGHT)))
      appendLeaf(crypto, subtree, hash);
    return rootOf(crypto, subtree);
  }

  async function spanRoot(span: Span) {
    return joinSubtrees(crypto, await Promise.all([...perfectSubtrees(span)].map(perfectRoot)));
  }

  function within(count: number, most: number) {
    if (!Number.isInteger(count) || count < 0 || count > most)
      throw new RangeError(`${count} is outside a tree of ${size}`);
    return count;
  }

  return {
    inclusion: (index) => Promise.all(inclusionSpans(within(index, size - 1), size).map(spanRoot)),
    consistency: (oldSize) => Promise.all(consistencySpans(within(oldSize, size), size).map(spanRoot)),
    rootAt: (oldSize) => spanRoot({ start: 0, end: within(oldSize, size) }),
  };
}
