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

async function forgetStatementTexts(db: Db, realm: string, index: number) {
  const sequence = { gte: index * LINES_PER_ENTRY, lt: (index + 1) * LINES_PER_ENTRY };
  for (const { id, amount } of await db.bankLine.findMany({ where: { realm, sequence } })) {
    await db.bankLine.updateMany({
      where: { realm, id },
      data: { text: "{}", search: searchOfLine(amount, {}) },
    });
  }
}

/** Removes what other tables copied from an entry's erased attachments, leaving what a rebuild would give. */
export async function forgetEntry(db: Db, realm: string, entry: Entry): Promise<void> {
  const where = { realm, id: entry.intent };
  if (isEntry(entry, "intent.propose"))
    await db.intent.updateMany({ where, data: { params: "{}", reference: null } });
  if (isEntry(entry, "intent.settle")) await db.intent.updateMany({ where, data: { result: null } });
  if (isEntry(entry, "bank.file"))
    await db.bankFile.updateMany({ where: { realm, entry: entry.index }, data: { notes: ERASED_NOTES } });
  if (isEntry(entry, "ledger.list")) await db.bill.deleteMany({ where: { realm, entry: entry.index } });
  if (isEntry(entry, "bank.book")) await forgetStatementTexts(db, realm, entry.index);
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
