import { checkedChange, partsOf, readChange, type Change, type ChangeKind } from "../../kernel/all-changes";
import { isEntry, type Entry } from "../../kernel/all-commands";
import type { Contents } from "../../kernel/crypto/attachment";
import type { Charter } from "../../kernel/founding/charter";
import { readCharter } from "../../kernel/founding/found-realm";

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
  return partsOf(checkedChange(objects?.[entry.command.change])).filter(
    (part): part is Change<K> => part.kind === kind,
  );
}

/** The text of the rules that an entry puts in force. */
export function rulesSetBy(entry: Entry, objects: Contents | undefined): string | undefined {
  return isEntry(entry, "realm.found")
    ? (readCharter(objects, entry.command.charter) as Charter).policy
    : changesMadeBy("policy.publish", entry, objects)[0]?.text;
}
