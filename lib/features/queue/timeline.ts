import type { StoredEntry } from "../../adapters/store/entries";
import { isEntry, type Entry } from "../../kernel/all-commands";
import { attachedText } from "../../kernel/crypto/attachment";

/** One entry, for people to read. */
export interface Happening {
  index: number;
  time: number;
  type: string;
  /** The status, decision or verdict that it gave. */
  result?: string | undefined;
  person?: string | undefined;
  covering?: string | undefined;
  note?: string | undefined;
  /** The vote added holds, because of what else was approved for the same payee. */
  raised?: boolean;
}

const NAME_CHECKS: Partial<Record<string, string>> = {
  name_match: "name verified",
  name_close: "name nearly matches",
  name_wrong: "name does not match",
  unverified: "name not verified",
};

/** What an entry from a bank's file, which concerns many intents, found about one. */
export function verdictsOn(intent: string, entry: Entry): Pick<Happening, "result"> {
  if (!isEntry(entry, "bank.book") && !isEntry(entry, "bank.status")) return {};
  const items = "lines" in entry.command ? entry.command.lines : entry.command.statuses;
  const own = entry.outcome.verdicts.filter((_verdict, position) => items[position]!.intent === intent);
  const found = own.flatMap(
    ({ outcome, settlement }) => NAME_CHECKS[outcome ?? ""] ?? outcome ?? settlement ?? [],
  );
  return { result: found.join(", ").replaceAll("_", " ") };
}

export function happeningOf({ leaf, attachments }: StoredEntry): Happening {
  const entry = JSON.parse(leaf) as Entry;
  const { index, time, type, command } = entry;
  const content = "note" in command && command.note ? attachments?.[command.note] : undefined;
  const common = { index, time, type, note: content && attachedText(content) };
  if (isEntry(entry, "intent.vote") || isEntry(entry, "batch.vote")) {
    const { decision, signature } = entry.command;
    const { covering, raised } = entry.outcome;
    return { ...common, result: decision, person: signature.person, covering, raised: raised !== undefined };
  }
  if (isEntry(entry, "stop")) return { ...common, result: "stop", person: entry.command.signature.person };
  if (isEntry(entry, "flag.review"))
    return { ...common, result: entry.command.verdict, person: entry.command.by };
  // A reviewer's reason is shown with its verdict, where it is marked as unverified.
  if (isEntry(entry, "review.answer")) return { index, time, type };
  if (isEntry(entry, "intent.recall"))
    return { ...common, result: `recall_${entry.command.stage}`, person: entry.command.by };
  if (isEntry(entry, "intent.comment")) return { ...common, person: entry.command.by };
  return { ...common, result: (entry.outcome as { status?: string }).status };
}
