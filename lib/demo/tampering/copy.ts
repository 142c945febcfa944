import type { Entry } from "../../kernel/all-commands";
import type { Carried } from "../../kernel/crypto/attachment";
import { canonical } from "../../kernel/crypto/canonical";
import type { Primitives, Signer } from "../../kernel/crypto/primitives";
import { checkpointText, signCheckpoint } from "../../kernel/tlog/checkpoint";
import { cosign } from "../../kernel/tlog/cosignature";
import { appendLeaf, emptyFrontier, rootOf } from "../../kernel/tlog/frontier";
import { leafHash } from "../../kernel/tlog/merkle";
import { BUNDLE_FORMAT, type Header, type Line } from "../../verify/bundle";

export interface CopiedLine extends Carried {
  entry: Entry;
}

/** A bundle taken apart, to be edited in place. */
export interface Copy {
  checkpoint: string;
  lines: CopiedLine[];
}

export interface Forger {
  crypto: Primitives;
  logKeys: Signer[];
  /** A witness checks only that a log grows, so it cosigns a false entry like any other. */
  witness?: { name: string; signer: Signer; time: number } | undefined;
}

export function readCopy(bundle: string): Copy {
  const [header, ...lines] = bundle.trimEnd().split("\n");
  return {
    checkpoint: (JSON.parse(header!) as Header).checkpoint,
    lines: lines
      .map((text) => JSON.parse(text) as Line)
      .map((line) => ({ ...line, entry: JSON.parse(line.entry) as Entry })),
  };
}

export function writeCopy({ checkpoint, lines }: Copy): string {
  const values = [
    { format: BUNDLE_FORMAT, checkpoint },
    ...lines.map((line) => ({ ...line, entry: canonical(line.entry) })),
  ];
  return values.map((value) => `${JSON.stringify(value)}\n`).join("");
}

/** Numbers and chains the entries afresh and signs a checkpoint over them, so that every hash holds. */
export function reseal(copy: Copy, { crypto, logKeys, witness }: Forger): void {
  const frontier = emptyFrontier();
  let prev: string | null = null;
  for (const [index, { entry }] of copy.lines.entries()) {
    const hash = leafHash(crypto, canonical(Object.assign(entry, { index, prev })));
    appendLeaf(crypto, frontier, hash);
    prev = crypto.toBase64(hash, "base64");
  }
  const tree = {
    origin: copy.checkpoint.split("\n", 1)[0]!,
    size: frontier.size,
    root: rootOf(crypto, frontier),
  };
  const cosignature = witness
    ? cosign(crypto, checkpointText(crypto, tree), witness, Math.floor(witness.time / 1000))
    : "";
  copy.checkpoint = signCheckpoint(crypto, tree, logKeys) + cosignature;
}
