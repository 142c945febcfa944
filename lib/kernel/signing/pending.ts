import { versionReplaced, type Change } from "../all-changes";
import type { RealmState, StoredChange } from "../state";

export const PENDING_CHANGE_MS = 7 * 86_400_000;

export interface PendingChange extends StoredChange {
  change: Change;
}

/** By digest. Only `signChange` adds one, and only after `readChange` has accepted it. */
export const pendingChanges = ({ pending }: RealmState) => pending as ReadonlyMap<string, PendingChange>;

/** Why a pending change can no longer be countersigned, if that is so. */
export function lapseOfChange(state: RealmState, pending: PendingChange, time: number) {
  const proposer = state.people.get(pending.proposer)!;
  if (time >= pending.time + PENDING_CHANGE_MS) return "expired";
  if (proposer.suspended || proposer.trustedSince > pending.time) return "proposer_untrusted";
  return versionReplaced(state, pending.change) === pending.replaces ? undefined : "overtaken";
}
