import { partsOf, readChange, type Change, type ChangeKind } from "../../kernel/all-changes";
import { isEntry, type Entry } from "../../kernel/all-commands";
import type { Contents } from "../../kernel/crypto/attachment";

/** The change that an entry drafts or signs. */
export function changeIn(entry: Entry, objects: Contents | undefined): Change | undefined {
  if (!isEntry(entry, "change.sign") && !isEntry(entry, "change.draft")) return undefined;
  return readChange(objects?.[entry.command.change]) as Change;
}

/** The changes of one kind that an entry makes, alone or as parts of a larger one. */
export function changesMadeBy<K extends ChangeKind>(
  kind: K,
  entry: Entry,
  objects: Contents | undefined,
): Change<K>[] {
  if (!isEntry(entry, "change.sign") || !entry.outcome.made) return [];
  if (entry.outcome.kind !== kind && entry.outcome.kind !== "config.apply") return [];
  return partsOf(changeIn(entry, objects)!).filter((part): part is Change<K> => part.kind === kind);
}
