import { versionReplaced, type Change } from "../all-changes";
import type { RealmState, StoredChange } from "../state";

export const PENDING_CHANGE_MS = 7 * 86_400_000;

export interface PendingChange extends StoredChange {
  change: Change;
}

/** By digest. One is added only after `readChange` has accepted it. */
export const pendingChanges = ({ pending }: RealmState) => pending as ReadonlyMap<string, PendingChange>;

export function dropExpiredChanges({ pending }: RealmState, time: number): void {
  for (const other of pending.values()) if (time >= other.time + PENDING_CHANGE_MS) pending.delete(other.id);
}

/** Why a pending change can no longer be signed, if that is so. */
export function lapseOfChange(state: RealmState, pending: PendingChange, time: number) {
  const proposer = state.people.get(pending.proposer ?? "");
  if (time >= pending.time + PENDING_CHANGE_MS) return "expired";
  if (proposer && (proposer.suspended || proposer.trustedSince > pending.time)) return "proposer_untrusted";
  if (!proposer && pending.author?.of === "key") {
    const { id } = pending.author;
    if ((state.versions.get(`drafter ${id}`) ?? 0) > pending.index) return "author_untrusted";
  }
  return versionReplaced(state, pending.change) === pending.replaces ? undefined : "overtaken";
}
