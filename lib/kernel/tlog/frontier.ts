import type { Primitives } from "../crypto/primitives";
import { joinSubtrees, nodeHash } from "./merkle";

export const TILE_HEIGHT = 8;

/** The roots of a tree's perfect subtrees, largest first: all that is needed to go on appending. */
export interface Frontier {
  size: number;
  hashes: Uint8Array[];
}

/** The root of the `index`th run of 256^`level` leaves, which is one hash of a tile at that level. */
export interface TileNode {
  level: number;
  index: number;
  hash: Uint8Array;
}

// 255 appends in 256 complete no tile, and share this answer.
const NO_NODES = Object.freeze<TileNode[]>([]) as TileNode[];

export function emptyFrontier(): Frontier {
  return { size: 0, hashes: [] };
}

/** Adds a leaf hash in place, and returns the nodes that it completes at tile levels 1 and above. */
export function appendLeaf(crypto: Primitives, frontier: Frontier, hash: Uint8Array): TileNode[] {
  let completed = NO_NODES;
  let height = 0;
  // Sizes may pass 2^32, so this divides where it might shift.
  for (let index = frontier.size; index % 2 === 1;) {
    hash = nodeHash(crypto, frontier.hashes.pop()!, hash);
    index = (index - 1) / 2;
    height++;
    if (height % TILE_HEIGHT === 0) completed = [...completed, { level: height / TILE_HEIGHT, index, hash }];
  }
  frontier.hashes.push(hash);
  frontier.size++;
  return completed;
}

export function rootOf(crypto: Primitives, frontier: Frontier): Uint8Array {
  return joinSubtrees(crypto, frontier.hashes);
}
