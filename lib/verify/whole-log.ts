import { isRefusal } from "../kernel/refusal";
import { peekCheckpoint, type Checkpoint } from "../kernel/tlog/checkpoint";
import { concludeAttachments } from "./attachments";
import { newAudit, type Audit, type Verifier } from "./audit";
import { checkCarried, type Header, type ReadLine } from "./bundle";
import { checkCovers, checkLatest, checkNoLater, checkSigned } from "./checkpoints";
import { concludeRules, concludeSetBacks, concludeSuccessions } from "./conclusions";
import { checkCosigned } from "./cosigned";
import { followRedaction } from "./redaction";
import { replay } from "./replay";
import { addFinding, incomplete, invalid, isBroken, type Finding, type Results } from "./report";
import { deferSignatures, firstBadIn } from "./signatures";
import { changedBefore, checkLink, growTrunk, startTrunk } from "./trunk";
import { concludeTime } from "./witnessed-time";

export interface Expectations {
  /** Signed checkpoints obtained elsewhere, which the bundle must extend. */
  latest?: string[] | undefined;
  /** How many entries witnesses say that they have seen, where they gave no checkpoint. */
  witnessedSizes?: number[] | undefined;
  /** The bundle must have been cosigned at or after this time. */
  freshAt?: number | undefined;
  /** An earlier result under the same trust, which is updated in place. */
  resume?: Audit | undefined;
}

/** Takes a bundle's lines in order. */
export interface Reader {
  /** Returns false when no further line could change the verdict. */
  take(line: ReadLine): boolean;
  /** Resolves when it is ready for more lines. */
  keepUp?(): Promise<void>;
  /** Resolves to what to resume from, if every entry held. */
  finish(): Promise<Audit | undefined>;
}

/** Verifies a log from its first entry, or from where an earlier result ended. */
export function wholeLogReader(
  verifier: Verifier,
  header: Header,
  checkpoint: Checkpoint,
  { latest = [], witnessedSizes = [], freshAt, resume }: Expectations,
  results: Results,
): Reader {
  const { crypto } = verifier;
  const audit = resume ?? newAudit(verifier);
  audit.redaction = header.redacted && followRedaction(crypto, header.redacted);
  const { state } = audit.realmLog;
  const known = { size: state.size, prev: audit.realmLog.prev };
  const sizes = latest
    .map((note) => peekCheckpoint(crypto, note))
    .flatMap((other) => (isRefusal(other) ? [] : other.size));
  const trunk = startTrunk(crypto, sizes, header.from === undefined ? undefined : audit.realmLog);
  const { checkBatch = async (batch) => firstBadIn(crypto, batch) } = verifier;
  const signatures = deferSignatures(crypto, checkBatch, () => trunk.frontier.size - 1);
  const hopeful = { ...verifier, crypto: signatures.crypto };
  let unlinked: Finding | undefined;
  /** Why the entries are no longer being decided again. */
  let fault: Finding | undefined;

  function take(line: ReadLine) {
    const index = trunk.frontier.size;
    if (!unlinked) unlinked = checkLink(trunk, line);
    else if (
      unlinked.code === "chain_broken" &&
      unlinked.index === index - 1 &&
      index > 1 &&
      !checkLink(trunk, line)
    )
      unlinked = changedBefore(unlinked);
    const hash = growTrunk(crypto, trunk, line.leaf);
    // The chain of hashes makes the last known entry stand for all before it.
    const forked = index === known.size - 1 && trunk.prev !== known.prev;
    if (!unlinked) {
      fault ??= forked
        ? invalid("consistency", index, "fork", "The log differs from the one verified earlier")
        : (checkCarried(crypto, index, line) ??
          (index < known.size ? undefined : replay(hopeful, audit, line, hash)));
    }
    return index < checkpoint.size;
  }

  // Whatever was found after a bad signature was found by taking that signature as good.
  const keepUp = async () => void (fault = (await signatures.keepUp()) ?? fault);

  async function finish() {
    fault = (await signatures.finish()) ?? fault;
    addFinding(results, fault);
    addFinding(results, unlinked);
    const replaying = !fault && !unlinked;
    const { finished, notes } = results;
    results.entries = trunk.frontier.size;
    if (checkpoint.size < known.size) {
      const message = `The log had ${known.size} entries when it was last verified, and now has ${checkpoint.size}`;
      addFinding(
        results,
        (header.from === undefined ? incomplete : invalid)(
          "consistency",
          checkpoint.size,
          "rollback",
          message,
        ),
      );
      return undefined;
    }
    const uncovered = checkCovers(verifier, trunk, checkpoint);
    addFinding(results, uncovered);
    finished.add("chain").add("inclusion");
    const witnessedAt = checkCosigned(verifier, header.checkpoint, freshAt, results);
    if (!uncovered) for (const note of latest) addFinding(results, checkLatest(verifier, state, trunk, note));
    if (!uncovered) addFinding(results, checkNoLater(trunk, Math.max(0, ...witnessedSizes)));
    if (
      !uncovered &&
      !unlinked &&
      (latest.length + witnessedSizes.length > 0 || (known.size > 0 && replaying))
    )
      finished.add("consistency");
    if (state.size === 0 && replaying)
      addFinding(results, invalid("chain", 0, "empty_log", "The bundle holds no entries"));

    // A replay that stopped early may not have reached the rotation that brought in the checkpoint's key.
    const unsigned = state.identity && checkSigned(verifier, state, header.checkpoint);
    const whole = replaying && !uncovered && state.size > 0;
    if (state.identity && (whole || !unsigned)) {
      addFinding(results, unsigned);
      finished.add("checkpoint");
    }
    if (!whole) return undefined;

    finished.add("decisions");
    if (!audit.redaction) finished.add("signatures").add("attachments");
    concludeAttachments(audit, results);
    if (witnessedAt !== undefined) concludeTime(audit, witnessedAt, results);
    concludeSuccessions(audit, results);
    concludeSetBacks(audit, results);
    concludeRules(audit, results);
    verifier.observer?.conclude(results);
    if (known.size > 0)
      notes.push(`The first ${known.size} entries were verified earlier, and were not decided again.`);
    return isBroken(results) || audit.redaction ? undefined : audit;
  }

  return { take, keepUp, finish };
}
