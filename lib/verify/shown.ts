import { checkConsistency, checkInclusion } from "../formats/tlog/proof";
import { proverFor, type Prover, type TileReader } from "../formats/tlog/prover";
import type { Entry } from "../kernel/all-commands";
import type { Primitives } from "../kernel/crypto/primitives";
import { isRefusal } from "../kernel/refusal";
import { peekCheckpoint, type Checkpoint } from "../kernel/tlog/checkpoint";
import { leafHash, parseHash } from "../kernel/tlog/merkle";
import type { Verifier } from "./audit";
import { checkCosigned } from "./cosigned";
import { checkPinnedKey } from "./pinned-key";
import { addFinding, emptyResults, incomplete, invalid, reportOf, type Finding, type Report } from "./report";

/** Some entries as a page shows them, with the checkpoint that the server gives now and one that it gave before. */
interface Shown {
  leaves: string[];
  note: string;
  seen: string | undefined;
}

async function checkLeaf(crypto: Primitives, prover: Prover, checkpoint: Checkpoint, leaf: string) {
  const { index, prev } = JSON.parse(leaf) as Entry;
  const holds = async (at: number, hash: Uint8Array | undefined) =>
    hash && checkInclusion(crypto, { index: at, hash }, checkpoint, await prover.inclusion(at));
  if (index >= checkpoint.size)
    return incomplete(
      "inclusion",
      index,
      "not_yet_covered",
      "The entry is newer than the last cosigned checkpoint",
    );
  if (!(await holds(index, leafHash(crypto, leaf))))
    return invalid("inclusion", index, "not_included", "The entry is not in the checkpoint's tree");
  if (index === 0 || (await holds(index - 1, parseHash(crypto, prev ?? "")))) return undefined;
  return invalid("chain", index, "chain_broken", "The entry before this one is not the one that it names");
}

async function checkExtends(crypto: Primitives, prover: Prover, checkpoint: Checkpoint, seen: string) {
  const before = peekCheckpoint(crypto, seen) as Checkpoint;
  if (before.size > checkpoint.size) {
    return invalid(
      "consistency",
      checkpoint.size,
      "rollback",
      `This browser has seen ${before.size} entries, and the log now has ${checkpoint.size}`,
    );
  }
  return checkConsistency(crypto, before, checkpoint, await prover.consistency(before.size))
    ? undefined
    : invalid("consistency", null, "fork", "The log does not extend the one that this browser saw last");
}

/** Proves from tiles that the entries are under the checkpoint, and that it extends the one seen before. */
export async function checkShown(
  crypto: Primitives,
  { leaves, note, seen }: Shown,
  readTile: TileReader,
): Promise<Finding[]> {
  const checkpoint = peekCheckpoint(crypto, note);
  if (isRefusal(checkpoint)) return [invalid("checkpoint", null, "bad_checkpoint", checkpoint.message)];
  const prover = proverFor(crypto, checkpoint.size, readTile);
  const findings = await Promise.all(leaves.map((leaf) => checkLeaf(crypto, prover, checkpoint, leaf)));
  // A successor log is reported by the check of its origin.
  if (seen?.startsWith(`${checkpoint.origin}\n`))
    findings.push(await checkExtends(crypto, prover, checkpoint, seen));
  return findings.filter((finding) => finding !== undefined);
}

/** The report on shown entries alone, when the log before them has not been read. */
export function reportOnShown(
  verifier: Pick<Verifier, "crypto" | "trust">,
  { leaves, note, seen }: Shown,
  findings: Finding[],
): Report {
  const results = { ...emptyResults(), entries: leaves.length };
  results.finished.add("checkpoint").add("chain").add("inclusion");
  if (seen) results.finished.add("consistency");
  for (const finding of findings) addFinding(results, finding);
  if (!findings.some(({ code }) => code === "bad_checkpoint"))
    addFinding(results, checkPinnedKey(verifier, note));
  checkCosigned(verifier, note, undefined, results);
  const message =
    "Only the entries on this page were checked. To show that they were authorized, check the whole log";
  addFinding(results, incomplete("decisions", null, "partial_bundle", message));
  return reportOf(verifier.trust.origin, results);
}
