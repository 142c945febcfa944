import { commandDefinition, type Command, type Entry } from "./all-commands";
import type { ApplyContext, Context } from "./command";
import { canonical } from "./crypto/canonical";
import { apply, decide } from "./decide";
import { isRefusal, refuse, type Refusal } from "./refusal";
import { emptyState, type RealmState } from "./state";
import { appendLeaf, emptyFrontier, type Frontier, type TileNode } from "./tlog/frontier";
import { leafHash } from "./tlog/merkle";

export const MAX_ENTRY_BYTES = 16 * 1024;

/** A realm's state with the end of its log. The gateway and the verifier advance it in the same way. */
export interface RealmLog {
  state: RealmState;
  frontier: Frontier;
  /** The base64 leaf hash of the last entry. */
  prev: string | null;
}

export interface Recorded {
  entry: Entry;
  leaf: string;
  /** Nodes of the tree that this entry completed. */
  nodes: TileNode[];
}

export function emptyRealmLog(): RealmLog {
  return { state: emptyState(), frontier: emptyFrontier(), prev: null };
}

/** Adds an entry that has already been decided. */
export function append(
  realmLog: RealmLog,
  entry: Entry,
  leaf: string,
  context: ApplyContext,
  hash = leafHash(context.crypto, leaf),
): Recorded {
  apply(realmLog.state, entry, context);
  realmLog.prev = context.crypto.toBase64(hash, "base64");
  return { entry, leaf, nodes: appendLeaf(context.crypto, realmLog.frontier, hash) };
}

// A UTF-16 code unit takes at most three bytes, so most leaves need no encoding to be measured.
const isTooLarge = (leaf: string) =>
  leaf.length * 3 > MAX_ENTRY_BYTES && new TextEncoder().encode(leaf).length > MAX_ENTRY_BYTES;

/** Decides a command and writes its entry out, changing nothing. */
export function draft(
  realmLog: RealmLog,
  command: Command,
  context: Context,
): Omit<Recorded, "nodes"> | Refusal {
  const entry = decide(realmLog.state, realmLog.prev, command, context);
  if (isRefusal(entry)) return entry;
  const leaf = canonical(entry);
  if (isTooLarge(leaf)) return refuse("too_large", "entry_too_large", "A log entry is at most 16 KB");
  return { entry, leaf };
}

/** Makes a draft part of history, state and log. Nothing may have been recorded since it was drafted. */
export function record(
  realmLog: RealmLog,
  { entry, leaf }: Omit<Recorded, "nodes">,
  context: Context,
  hash?: Uint8Array,
): Recorded {
  commandDefinition(entry.command.kind)!.remember?.(context.history, realmLog.state, entry);
  return append(realmLog, entry, leaf, context, hash);
}
