import { checkInclusion } from "../formats/tlog/proof";
import type { Part } from "../kernel/evidence/note-export";
import { timeAfter } from "../kernel/evidence/set-clock";
import type { Checkpoint } from "../kernel/tlog/checkpoint";
import { leafHash, parseHashes } from "../kernel/tlog/merkle";
import type { Verifier } from "./audit";
import { checkCarried, type ReadLine } from "./bundle";
import { checkCosigned } from "./cosigned";
import { checkPinnedKey } from "./pinned-key";
import { addFinding, incomplete, invalid, isoTime, type Finding, type Results } from "./report";
import { changedBefore } from "./trunk";
import type { Reader } from "./whole-log";

/** A receipt is a part that holds one entry. */
type Excerpt = Part | { of: "receipt" };

function claimOf(excerpt: Excerpt): string {
  if (excerpt.of === "receipt") return "that this entry is in the log, unaltered";
  if (excerpt.of === "intent")
    return `that these entries of intent ${excerpt.id} are in the log, unaltered, but not that it has no others`;
  return `that these are all of the log's entries from ${isoTime(excerpt.from)} until ${isoTime(excerpt.to)}, unaltered, provided that the log's times never go backwards`;
}

/** Checks that some entries are in a signed log. Whether they were authorized depends on all the others. */
export function partReader(
  verifier: Pick<Verifier, "crypto" | "trust">,
  {
    note,
    checkpoint,
    excerpt,
    freshAt,
  }: { note: string; checkpoint: Checkpoint; excerpt: Excerpt; freshAt?: number | undefined },
  results: Results,
): Reader {
  const { crypto } = verifier;
  let first: ReadLine["entry"] | undefined;
  let last: { entry: ReadLine["entry"]; hash: string; proven: boolean } | undefined;
  /** A broken link. The next line tells which of its two ends was changed. */
  let unlinked: Finding | undefined;

  function isIncluded({ entry: { index }, proof }: ReadLine, hash: Uint8Array): boolean {
    const path = proof && parseHashes(crypto, proof);
    return path !== undefined && checkInclusion(crypto, { index, hash }, checkpoint, path);
  }

  function checkPlace(line: ReadLine, hash: Uint8Array): Finding | undefined {
    const { index, prev } = line.entry;
    if (unlinked) return prev === last!.hash ? changedBefore(unlinked) : unlinked;
    if (last && (!last.proven || index <= last.entry.index || excerpt.of === "period")) {
      const due = last.entry.index + 1;
      const broken = invalid(
        "chain",
        due,
        "chain_broken",
        "The entry is missing, or does not follow the one before it",
      );
      if (index !== due) return broken;
      if (prev !== last.hash && line.proof) return isIncluded(line, hash) ? changedBefore(broken) : broken;
      if (prev !== last.hash) unlinked = broken;
    }
    // An entry of a bank statement concerns many intents.
    if (excerpt.of === "intent" && !line.leaf.includes(`"${excerpt.id}"`))
      return invalid("chain", index, "outside_part", "The entry is of another intent");
    if (!line.proof || isIncluded(line, hash)) return undefined;
    return invalid("inclusion", index, "not_included", "The entry is not in the checkpoint's tree");
  }

  /** A period is whole when the entries just outside it are there to show where it ends. */
  function checkWhole(): Finding | undefined {
    if (!first || !last?.proven)
      return invalid("inclusion", last?.entry.index ?? null, "truncated", "The part ends without a proof");
    if (excerpt.of !== "period") return undefined;
    const opens = first.index === 0 || Math.min(first.time, timeAfter(first)) < excerpt.from;
    const closes = last.entry.index === checkpoint.size - 1 || last.entry.time >= excerpt.to;
    return opens && closes
      ? undefined
      : invalid(
          "inclusion",
          (opens ? last.entry : first).index,
          "truncated",
          "The part does not reach the ends of its period",
        );
  }

  return {
    take(line) {
      const hash = leafHash(crypto, line.leaf);
      const fault = checkPlace(line, hash) ?? checkCarried(crypto, line.entry.index, line);
      addFinding(results, fault);
      first ??= line.entry;
      last = { entry: line.entry, hash: crypto.toBase64(hash, "base64"), proven: line.proof !== undefined };
      results.entries++;
      return !fault;
    },
    async finish() {
      if (results.findings.length === 0) addFinding(results, unlinked ?? checkWhole());
      if (results.findings.length === 0) results.finished.add("chain").add("inclusion");
      addFinding(results, checkPinnedKey(verifier, note));
      results.finished.add("checkpoint");
      checkCosigned(verifier, note, freshAt, results);
      const limit =
        "It cannot show that they were authorized, or that no attachment was left out: that takes the whole log";
      addFinding(
        results,
        incomplete("decisions", null, "partial_bundle", `A part can prove ${claimOf(excerpt)}. ${limit}`),
      );
      return undefined;
    },
  };
}
