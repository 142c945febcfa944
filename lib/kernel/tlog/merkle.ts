import { concatBytes } from "@noble/hashes/utils.js";
import type { Primitives } from "../crypto/primitives";

export const HASH_BYTES = 32;

const LEAF_PREFIX = Uint8Array.of(0);

// Hashing is synchronous, so one buffer serves every node.
const nodeInput = new Uint8Array(1 + 2 * HASH_BYTES).fill(1, 0, 1);

/** RFC 6962 section 2.1. */
export function leafHash(crypto: Primitives, leaf: string | Uint8Array): Uint8Array {
  return crypto.sha256(typeof leaf === "string" ? `\0${leaf}` : concatBytes(LEAF_PREFIX, leaf));
}

/** RFC 6962 section 2.1. Both children must be 32 bytes long. */
export function nodeHash(crypto: Primitives, left: Uint8Array, right: Uint8Array): Uint8Array {
  if (left.length !== HASH_BYTES || right.length !== HASH_BYTES) throw new Error("A child is not a hash");
  nodeInput.set(left, 1);
  nodeInput.set(right, 1 + HASH_BYTES);
  return crypto.sha256(nodeInput);
}

/** The root over adjacent perfect subtrees, given largest first. No subtrees make the empty tree. */
export function joinSubtrees(crypto: Primitives, hashes: Uint8Array[]): Uint8Array {
  if (hashes.length === 0) return crypto.sha256("");
  return hashes.reduceRight((right, left) => nodeHash(crypto, left, right));
}

export function sameHash(left: Uint8Array, right: Uint8Array): boolean {
  return left.length === right.length && left.every((byte, position) => byte === right[position]);
}

/** Undefined unless `text` is a hash in standard base64. */
export function parseHash(crypto: Primitives, text: string): Uint8Array | undefined {
  const hash = crypto.fromBase64(text, "base64");
  return hash?.length === HASH_BYTES ? hash : undefined;
}

/** Undefined unless every line is a hash in standard base64. */
export function parseHashes(crypto: Primitives, lines: string[]): Uint8Array[] | undefined {
  const hashes = lines.map((line) => parseHash(crypto, line));
  return hashes.every((hash) => hash !== undefined) ? hashes : undefined;
}
