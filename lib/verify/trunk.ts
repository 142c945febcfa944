import type { Primitives } from "../kernel/crypto/primitives";
import type { RealmLog } from "../kernel/realm-log";
import { appendLeaf, emptyFrontier, rootOf, type Frontier } from "../kernel/tlog/frontier";
import { leafHash } from "../kernel/tlog/merkle";
import type { ReadLine } from "./bundle";
import { invalid, type Finding } from "./report";

/** The tree of the lines as they were read, whatever they say. */
export interface Trunk {
  frontier: Frontier;
  prev: string | null;
  /** The roots at the sizes that will be asked about, once the tree has had them. */
  roots: Map<number, Uint8Array | undefined>;
}

export function startTrunk(crypto: Primitives, sizes: number[], from?: RealmLog): Trunk {
  const frontier = from ? structuredClone(from.frontier) : emptyFrontier();
  const roots = new Map(
    sizes.map((size) => [size, size === frontier.size ? rootOf(crypto, frontier) : undefined]),
  );
  return { frontier, prev: from?.prev ?? null, roots };
}

export function checkLink({ frontier: { size }, prev }: Trunk, { entry }: ReadLine): Finding | undefined {
  if (entry.index !== size)
    return invalid("chain", size, "out_of_order", `Entry ${entry.index} stands where entry ${size} belongs`);
  if (entry.prev === prev) return undefined;
  return invalid("chain", size, "chain_broken", "The entry before this one is not the one that it names");
}

/** For a link that is broken although the entry that holds it has proved to be genuine. */
export const changedBefore = ({ index }: Finding) =>
  invalid("chain", index! - 1, "chain_broken", "The entry is not the one that the next entry names");

/** Returns the leaf's hash. */
export function growTrunk(crypto: Primitives, trunk: Trunk, leaf: string): Uint8Array {
  const { frontier, roots } = trunk;
  const hash = leafHash(crypto, leaf);
  appendLeaf(crypto, frontier, hash);
  trunk.prev = crypto.toBase64(hash, "base64");
  if (roots.has(frontier.size)) roots.set(frontier.size, rootOf(crypto, frontier));
  return hash;
}
