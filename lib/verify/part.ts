import { checkInclusion } from "../formats/tlog/proof";
import type { Part } from "../kernel/evidence/note-export";
import { timeAfter } from "../kernel/evidence/set-clock";
import { isRefusal } from "../kernel/refusal";
import { openCheckpoint, type Checkpoint } from "../kernel/tlog/checkpoint";
import { leafHash, parseHashes } from "../kernel/tlog/merkle";
import type { Verifier } from "./audit";
import { checkCarried, type ReadLine } from "./bundle";
import { checkCosigned } from "./cosigned";
import { addFinding, incomplete, invalid, isoTime, type Finding, type Results } from "./report";
import { pinnedLogKeys } from "./trust";
import type { Reader } from "./whole-log";

/** A receipt is a part that holds one entry. */
type Excerpt = Part | { of: "receipt" };

function claimOf(excerpt: Excerpt): string {
  if (excerpt.of === "receipt") return "that this entry is in the log, unaltered";
  if (excerpt.of === "intent")
    return `that these entries of intent ${excerpt.id} are in the log, unaltered, but not that it has no others`;
  return `that these are all of the log's entries from ${isoTime(excerpt.from)} until ${isoTime(excerpt.to)}, unaltered, provided that the log's times never go backwards`;
}

/** With no log to say which keys count, only pinned ones do. */
export function checkPinnedKey(
  { crypto, trust }: Pick<Verifier, "crypto" | "trust">,
  note: string,
): Finding | undefined {
  const checkpoint = openCheckpoint(crypto, note, pinnedLogKeys(trust));
  if (!isRefusal(checkpoint) && checkpoint.origin === trust.origin) return undefined;
  const message =
    "The checkpoint is not signed by the pinned log key. If that was rotated, pin the new key under rotatedKeys";
  return invalid("checkpoint", null, "bad_checkpoint_signature", message);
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

  function checkPlace({ entry, leaf, proof }: ReadLine, hash: Uint8Array): Finding | undefined {
    const { index } = entry;
    const follows = last && index === last.entry.index + 1 && entry.prev === last.hash;
    if (last && !follows && (!last.proven || index <= last.entry.index || excerpt.of === "period")) {
      return invalid("chain", index, "chain_broken", "The entry does not follow the one before it");
    }
    // An entry of a bank statement concerns many intents.
    if (excerpt.of === "intent" && !leaf.includes(`"${excerpt.id}"`))
      return invalid("chain", index, "outside_part", "The entry is of another intent");
    const path = proof && parseHashes(crypto, proof);
    if (!proof || (path && checkInclusion(crypto, { index, hash }, checkpoint, path))) return undefined;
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
      if (results.findings.length === 0) addFinding(results, checkWhole());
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
