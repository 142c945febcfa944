import { readEntriesAt } from "../../adapters/store/entries";
import type { Gateway } from "../../engine/gateway";
import { isEntry, type Entry } from "../../kernel/all-commands";
import type { Proposal } from "../../kernel/intents/proposal";

/** A proposal with the facts that its later entries gave it. */
export const withLatestFacts = (proposal: Proposal, entries: Entry[]) =>
  entries.reduce((latest, entry): Proposal => {
    if (!isEntry(entry, "intent.recheck") && !isEntry(entry, "intent.resume")) return latest;
    const { command } = entry;
    const news = "lookUp" in command ? { lookUp: command.lookUp ?? undefined } : { payee: command.payee };
    return { ...latest, facts: { ...latest.facts, ...news } };
  }, proposal);

/** An intent's entries, oldest first, with all that they carry. */
export async function storyOf({ store: { db }, id: realm }: Gateway, id: string) {
  const row = await db.intent.findFirst({ where: { realm, id }, select: { entries: true } });
  const stored = row ? await readEntriesAt(db, realm, row.entries.split(",").map(Number)) : [];
  return {
    entries: stored.map(({ leaf }) => JSON.parse(leaf) as Entry),
    attachments: Object.fromEntries(stored.flatMap(({ attachments = {} }) => Object.entries(attachments))),
  };
}
