import type { Primitives } from "../../kernel/crypto/primitives";
import { refuse, type Refusal } from "../../kernel/refusal";
import { parseCount } from "../../kernel/tlog/checkpoint";
import { parseHashes } from "../../kernel/tlog/merkle";

// c2sp.org/tlog-proof

export const RECEIPT_HEADER = "c2sp.org/tlog-proof@v1";

/** A `.tlog-proof`: one leaf's path to a signed checkpoint. */
interface Receipt {
  /** Procura puts the entry here. It is believed only once the proof holds for it. */
  extra?: Uint8Array;
  index: number;
  proof: Uint8Array[];
  checkpoint: string;
}

/** The layout that receipts and witness requests share: lines, a proof, an empty line, a checkpoint. */
export function joinProof(
  crypto: Primitives,
  lines: string[],
  proof: Uint8Array[],
  checkpoint: string,
): string {
  return [...lines, ...proof.map((hash) => crypto.toBase64(hash, "base64")), "", checkpoint].join("\n");
}

export function splitProof(text: string): { lines: string[]; checkpoint: string } {
  const split = text.indexOf("\n\n");
  return { lines: split < 0 ? [] : text.slice(0, split).split("\n"), checkpoint: text.slice(split + 2) };
}

export function formatReceipt(crypto: Primitives, { extra, index, proof, checkpoint }: Receipt): string {
  const extraLines = extra ? [`extra ${crypto.toBase64(extra, "base64")}`] : [];
  return joinProof(crypto, [RECEIPT_HEADER, ...extraLines, `index ${index}`], proof, checkpoint);
}

export function parseReceipt(crypto: Primitives, text: string): Receipt | Refusal {
  const malformed = (why: string) => refuse("malformed", "bad_receipt", `The receipt ${why}.`);
  const { lines, checkpoint } = splitProof(text);
  const take = (prefix: string) =>
    lines[0]?.startsWith(prefix) ? lines.shift()!.slice(prefix.length) : undefined;
  if (lines.shift() !== RECEIPT_HEADER) return malformed(`is not in the format ${RECEIPT_HEADER}`);

  const encodedExtra = take("extra ");
  const extra = encodedExtra === undefined ? undefined : crypto.fromBase64(encodedExtra, "base64");
  if (encodedExtra !== undefined && !extra) return malformed("has extra data that is not base64");
  const index = parseCount(take("index ") ?? "");
  if (index === undefined) return malformed("has no index");
  const proof = parseHashes(crypto, lines);
  return proof ? { extra, index, proof, checkpoint } : malformed("has a proof line that is not a hash");
}
