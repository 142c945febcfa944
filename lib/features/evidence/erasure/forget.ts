import { forgetSummaries } from "../../../adapters/store/blocks";
import type { Db } from "../../../adapters/store/store";
import { profileIn } from "../../../formats/entries/profile-schemas";
import { isEntry, type Entry } from "../../../kernel/all-commands";
import { LINES_PER_ENTRY } from "../../../kernel/bank/bank-file";
import { accountKey } from "../../../kernel/catalogue/bank-account";
import type { DataSubject } from "../../../kernel/evidence/state";
import { ERASED_NOTES, searchOfLine } from "../../bank/projection";
import { deleteUploads } from "../../intents/documents/store-document";
import { explain } from "../../intents/explain";
import { digestsCitedIn } from "./uploads";

/** Removes the uploads that `erased` attachments cite, unless their digests are `held`. */
export async function forgetUploads(
  db: Db,
  realm: string,
  erased: string[],
  held: Set<string>,
): Promise<void> {
  const digests = erased.flatMap(digestsCitedIn).filter((digest) => !held.has(digest));
  if (digests.length === 0) return;
  const documents = await db.document.findMany({ where: { realm, digest: { in: [...new Set(digests)] } } });
  if (documents.length > 0)
    await deleteUploads(
      db,
      documents.map(({ upload }) => upload),
    );
}

/** The sequence numbers of the statement lines whose texts go. `split` are the entries whose texts live elsewhere now. */
function linesLosingText(entry: Entry, erased: Set<string>, split: Set<number>): number[] {
  if (isEntry(entry, "bank.status"))
    return (entry.command.texts ?? []).flatMap((digest, position) =>
      erased.has(digest ?? "") ? entry.index * LINES_PER_ENTRY + position : [],
    );
  if (!isEntry(entry, "bank.book") && !isEntry(entry, "bank.split")) return [];
  const { lines, texts } = entry.command;
  const first = (isEntry(entry, "bank.split") ? entry.command.entry : entry.index) * LINES_PER_ENTRY;
  const goes = (position: number) =>
    typeof texts === "string" ? !split.has(entry.index) : erased.has(texts[position]!);
  return [...lines.keys()].filter(goes).map((position) => first + position);
}

export async function forgetLines(
  db: Db,
  realm: string,
  entry: Entry,
  erased: Set<string>,
  split: Set<number>,
) {
  const sequences = linesLosingText(entry, erased, split);
  if (sequences.length === 0) return;
  for (const { id, amount, sequence } of await db.bankLine.findMany({
    where: { realm, sequence: { in: sequences } },
  })) {
    const { reason } = isEntry(entry, "bank.status")
      ? entry.command.statuses[Number(sequence) % LINES_PER_ENTRY]!
      : {};
    await db.bankLine.updateMany({
      where: { realm, id },
      data: { text: JSON.stringify({ reason }), search: searchOfLine(amount, {}) },
    });
  }
}

/** Removes what other tables copied from an entry's `erased` attachments, leaving what a rebuild would give. */
export async function forgetEntry(db: Db, realm: string, entry: Entry, erased: Set<string>): Promise<void> {
  const where = { realm, id: entry.intent };
  if (isEntry(entry, "intent.propose") && erased.has(entry.command.action.digest)) {
    await db.intent.updateMany({ where, data: { params: "{}", reference: null } });
    await forgetSummaries(db, realm, entry.index);
  }
  if (isEntry(entry, "intent.settle") || isEntry(entry, "intent.accept"))
    await db.intent.updateMany({ where, data: { result: null } });
  if (isEntry(entry, "bank.file"))
    await db.bankFile.updateMany({ where: { realm, entry: entry.index }, data: { notes: ERASED_NOTES } });
  if (isEntry(entry, "ledger.list")) await db.bill.deleteMany({ where: { realm, entry: entry.index } });
  if (isEntry(entry, "exception.handle")) {
    await db.bankLine.updateMany({
      where: { realm, id: { in: entry.command.lines }, version: entry.index },
      data: { note: null },
    });
  }
  if (isEntry(entry, "intent.vote") && entry.command.decision !== "approve") {
    const reasons = JSON.stringify([explain({ code: entry.outcome.status }, () => undefined)]);
    await db.intent.updateMany({ where, data: { reasons } });
  }
}

/** Removes what is filed under the subject itself. */
export async function forgetSubject(
  db: Db,
  realm: string,
  { of, id }: DataSubject,
  before: number,
): Promise<void> {
  const where = { realm, kind: of, id, entry: { lt: before } };
  for (const { content } of of === "payee" ? await db.profile.findMany({ where }) : []) {
    const account = accountKey(profileIn<"payee">(content).account);
    await db.sandboxHolder.deleteMany({ where: { realm, account } });
  }
  await db.profile.deleteMany({ where });
  if (of === "payee") await db.ledgerInvoice.deleteMany({ where: { realm, payee: id } });
  if (of !== "person") return;
  await db.accessRecord.deleteMany({
    where: {
      realm,
      kind: { in: ["founding", "invitation", "directory-user"] },
      value: { contains: `"id":"${id}"` },
    },
  });
}
