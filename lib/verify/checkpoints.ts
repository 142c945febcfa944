import { logOrigin, logVkeys } from "../kernel/evidence/log-origin";
import { isRefusal } from "../kernel/refusal";
import type { RealmState } from "../kernel/state";
import { openCheckpoint, type Checkpoint } from "../kernel/tlog/checkpoint";
import { rootOf } from "../kernel/tlog/frontier";
import { sameHash } from "../kernel/tlog/merkle";
import type { Verifier } from "./audit";
import { incomplete, invalid, type Finding } from "./report";
import type { Trunk } from "./trunk";
import { linkedLogKeys, pinnedLogKeys } from "./trust";

export function checkCovers(
  { crypto }: Verifier,
  { frontier }: Trunk,
  { size, root }: Checkpoint,
): Finding | undefined {
  if (frontier.size < size) {
    return invalid(
      "inclusion",
      frontier.size,
      "truncated",
      `The checkpoint covers ${size} entries, but the bundle ends after ${frontier.size}`,
    );
  }
  if (frontier.size > size)
    return invalid("inclusion", size, "beyond_checkpoint", `The checkpoint covers only ${size} entries`);
  return sameHash(rootOf(crypto, frontier), root)
    ? undefined
    : invalid("inclusion", null, "root_mismatch", "The entries do not hash to the checkpoint's root");
}

/** The keys are those that the log itself has come to, starting from the pinned one. */
export function checkSigned(
  { crypto, trust }: Verifier,
  state: RealmState,
  note: string,
): Finding | undefined {
  const checkpoint = openCheckpoint(crypto, note, logVkeys(crypto, state));
  if (isRefusal(checkpoint))
    return invalid(
      "checkpoint",
      null,
      "bad_checkpoint_signature",
      "The checkpoint is not signed by the realm's log key",
    );
  const origin = logOrigin(state);
  if (checkpoint.origin === origin && origin === trust.origin) return undefined;
  const { successions } = state.evidence;
  const earlier = [state.identity!.origin, ...successions.map((succession) => succession.origin)].slice(
    0,
    -1,
  );
  if (checkpoint.origin !== origin || !earlier.includes(trust.origin)) {
    return invalid(
      "checkpoint",
      null,
      "wrong_origin",
      `The checkpoint is of ${checkpoint.origin}, not of ${trust.origin}`,
    );
  }
  const message = `The pinned log lost entries and was succeeded by ${origin}. Pin that origin to accept the loss`;
  return incomplete("consistency", successions.at(-1)!.index, "log_succeeded", message);
}

export function checkNoLater({ frontier: { size } }: Trunk, otherSize: number): Finding | undefined {
  if (otherSize <= size) return undefined;
  const message = `The log has had ${otherSize} entries, and this bundle holds only ${size}`;
  return incomplete("consistency", size, "later_checkpoint", message);
}

/** Holds the bundle against a checkpoint that the auditor got elsewhere. */
export function checkLatest(
  { crypto, trust }: Verifier,
  state: RealmState,
  trunk: Trunk,
  note: string,
): Finding | undefined {
  const vkeys = [...new Set([...pinnedLogKeys(trust), ...linkedLogKeys(state)])];
  const other = openCheckpoint(crypto, note, vkeys);
  if (isRefusal(other) || other.origin !== trust.origin) {
    return incomplete(
      "consistency",
      null,
      "latest_unverified",
      "A checkpoint given for comparison is not signed by a known key of this log",
    );
  }
  const later = checkNoLater(trunk, other.size);
  if (later) return later;
  const root = trunk.roots.get(other.size);
  if (!root)
    return incomplete(
      "consistency",
      null,
      "latest_unverified",
      `A checkpoint of ${other.size} entries lies before where this bundle starts`,
    );
  return sameHash(root, other.root)
    ? undefined
    : invalid(
        "consistency",
        null,
        "fork",
        `The log's key also signed a different history of ${other.size} entries`,
      );
}
