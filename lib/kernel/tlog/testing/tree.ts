import { nodePrimitives as crypto } from "../../../adapters/keys/node-primitives";
import { proverFor } from "../../../formats/tlog/prover";
import { appendLeaf, emptyFrontier, rootOf } from "../frontier";
import { leafHash } from "../merkle";

/** A tree in memory that keeps what a store keeps: leaves and tile nodes. */
export function treeOf(leaves = []) {
  const frontier = emptyFrontier();
  const levels = [[], [], []];
  const append = (leaf) => {
    const hash = leafHash(crypto, leaf);
    levels[0].push(hash);
    for (const node of appendLeaf(crypto, frontier, hash)) levels[node.level][node.index] = node.hash;
  };
  for (const leaf of leaves) append(leaf);
  const readTile = async ({ level, index, width }) => levels[level].slice(index * 256, index * 256 + width);
  return {
    append,
    readTile,
    leaf: (index) => ({ index, hash: levels[0][index] }),
    head: () => ({ size: frontier.size, root: rootOf(crypto, frontier) }),
    prover: (size = frontier.size) => proverFor(crypto, size, readTile),
  };
}

export const numberedLeaves = (count, prefix = "leaf") =>
  Array.from({ length: count }, (_, index) => `${prefix} ${index}`);
