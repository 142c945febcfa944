import type { Primitives, Signer } from "../crypto/primitives";
import { isRefusal, refuse, type Refusal } from "../refusal";
import { parseHash } from "./merkle";
import { openNote, parseNote, signNote } from "./note";

// c2sp.org/tlog-checkpoint

export interface Checkpoint {
  origin: string;
  size: number;
  root: Uint8Array;
}

/** Undefined unless `text` is a decimal without leading zeros that a number holds exactly. */
export function parseCount(text: string): number | undefined {
  return /^(0|[1-9]\d*)$/.test(text) && Number.isSafeInteger(Number(text)) ? Number(text) : undefined;
}

export function checkpointText(crypto: Primitives, { origin, size, root }: Checkpoint): string {
  return `${origin}\n${size}\n${crypto.toBase64(root, "base64")}\n`;
}

export function parseCheckpointText(crypto: Primitives, text: string): Checkpoint | Refusal {
  const [origin, sizeLine = "", rootLine = "", ...extensions] = text.slice(0, -1).split("\n");
  const size = parseCount(sizeLine);
  const root = parseHash(crypto, rootLine);
  if (origin && size !== undefined && root && !extensions.includes("")) return { origin, size, root };
  return refuse("malformed", "bad_checkpoint", "A checkpoint is three lines: origin, size and root hash.");
}

/** Each key signs under the origin as its name. */
export function signCheckpoint(crypto: Primitives, checkpoint: Checkpoint, signers: Signer[]): string {
  return signNote(crypto, checkpointText(crypto, checkpoint), checkpoint.origin, signers);
}

/** At least one of `vkeys` must have signed. The caller compares the origin with the one it expects. */
export function openCheckpoint(crypto: Primitives, note: string, vkeys: string[]): Checkpoint | Refusal {
  const opened = openNote(crypto, note, vkeys);
  return isRefusal(opened) ? opened : parseCheckpointText(crypto, opened.text);
}

/** What a checkpoint claims, with no signature checked. */
export function peekCheckpoint(crypto: Primitives, note: string): Checkpoint | Refusal {
  const parsed = parseNote(crypto, note);
  return isRefusal(parsed) ? parsed : parseCheckpointText(crypto, parsed.text);
}
