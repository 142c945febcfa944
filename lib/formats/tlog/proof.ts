import type { Primitives } from "../../kernel/crypto/primitives";
import { HASH_BYTES, nodeHash, sameHash } from "../../kernel/tlog/merkle";

/** The leaves from `start` up to, but not including, `end`. */
export interface Span {
  start: number;
  end: number;
}

export interface TreeHead {
  size: number;
  root: Uint8Array;
}

/** The largest power of two below `count`, where RFC 6962 splits a tree. */
function splitPoint(count: number): number {
  let power = 1;
  while (power * 2 < count) power *= 2;
  return power;
}

/** Walks from the root towards leaf `index` until `arrived`, and lists the siblings passed, lowest first. */
function descend(index: number, size: number, arrived: (span: Span) => boolean) {
  const siblings: Span[] = [];
  let span = { start: 0, end: size };
  while (!arrived(span)) {
    const middle = span.start + splitPoint(span.end - span.start);
    const left = { start: span.start, end: middle };
    const right = { start: middle, end: span.end };
    siblings.unshift(index < middle ? right : left);
    span = index < middle ? left : right;
  }
  return { span, siblings };
}

/** The subtrees whose roots prove leaf `index` (RFC 6962 section 2.1.1). Needs `index < size`. */
export function inclusionSpans(index: number, size: number): Span[] {
  return descend(index, size, ({ start, end }) => end - start === 1).siblings;
}

/** The subtrees whose roots prove that a tree only grew (RFC 6962 section 2.1.2). Needs `oldSize <= size`. */
export function consistencySpans(oldSize: number, size: number): Span[] {
  if (oldSize === 0) return [];
  const { span, siblings } = descend(oldSize - 1, size, ({ end }) => end === oldSize);
  // A subtree that starts at 0 is the old tree itself, whose root the verifier already has.
  return span.start === 0 ? siblings : [span, ...siblings];
}

const areHashes = (hashes: Uint8Array[]) => hashes.every((hash) => hash.length === HASH_BYTES);
const areCounts = (...counts: number[]) => counts.every((count) => Number.isSafeInteger(count) && count >= 0);

export function checkInclusion(
  crypto: Primitives,
  leaf: { index: number; hash: Uint8Array },
  tree: TreeHead,
  proof: Uint8Array[],
): boolean {
  if (!areCounts(leaf.index, tree.size) || leaf.index >= tree.size) return false;
  const spans = inclusionSpans(leaf.index, tree.size);
  if (proof.length !== spans.length || !areHashes([leaf.hash, ...proof])) return false;
  const root = proof.reduce(
    (hash, sibling, step) =>
      spans[step]!.start > leaf.index ? nodeHash(crypto, hash, sibling) : nodeHash(crypto, sibling, hash),
    leaf.hash,
  );
  return sameHash(root, tree.root);
}

/** Every tree extends the empty one, so a proof from size 0 would say nothing and is refused. */
export function checkConsistency(
  crypto: Primitives,
  old: TreeHead,
  tree: TreeHead,
  proof: Uint8Array[],
): boolean {
  if (!areCounts(old.size, tree.size) || old.size === 0 || old.size > tree.size) return false;
  if (old.size === tree.size) return proof.length === 0 && sameHash(old.root, tree.root);
  const spans = consistencySpans(old.size, tree.size);
  if (proof.length !== spans.length || !areHashes([old.root, ...proof])) return false;

  const seeded = spans[0]!.end === old.size;
  let oldRoot = seeded ? proof[0]! : old.root;
  let root = oldRoot;
  for (let step = seeded ? 1 : 0; step < proof.length; step++) {
    const sibling = proof[step]!;
    if (spans[step]!.start >= old.size) {
      root = nodeHash(crypto, root, sibling);
    } else {
      root = nodeHash(crypto, sibling, root);
      oldRoot = nodeHash(crypto, sibling, oldRoot);
    }
  }
  return sameHash(oldRoot, old.root) && sameHash(root, tree.root);
}
