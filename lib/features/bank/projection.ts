import type { Prisma } from "../../../prisma/generated/sqlite/client";
import type { Logged } from "../../engine/gateway";
import type { Projecting, Projector } from "../../engine/projector";
import { isEntry, type Entry } from "../../kernel/all-commands";
import { intentLineId, LINES_PER_ENTRY } from "../../kernel/bank/bank-file";
import { lineIdOf } from "../../kernel/bank/bank-line";
import { isException } from "../../kernel/bank/outcome";
import { foldText } from "../../kernel/catalogue/sealed-action";
import { attachedText } from "../../kernel/crypto/attachment";
import { money } from "../../kernel/money/money";
import { adminsOf, notify } from "../notifications/notify";
import type { FileNotes, LineText } from "./line-text";

type NewsEntry = Entry<"bank.book" | "bank.status" | "bank.miss">;
type Item = Pick<Prisma.BankLineCreateManyInput, "id" | "account" | "day" | "direction"> & {
  intent: string | undefined;
  amount?: string;
  detailOf?: string | undefined;
  text: LineText;
};

const MISMATCHES = new Set(["amount_differs", "account_differs", "debited_twice"]);

const DELETE_FILE = `DELETE FROM "BankFile" WHERE ("realm", "digest") IN (VALUES ?)`;

const textIn = ({ attachments }: Logged, digest: string) =>
  attachments?.[digest] && attachedText(attachments[digest]);

export const searchOfLine = (amount: string, { name, reference, bankReference }: LineText) =>
  [amount, name, reference, bankReference].map((part = "") => foldText(part)).join(" ");

export const ERASED_NOTES = JSON.stringify({
  name: "Erased",
  warnings: [],
  counts: {},
  passedOver: 0,
  known: 0,
  accepted: 0,
} satisfies FileNotes);

function itemsOf({ command, time, outcome }: NewsEntry, logged: Logged): Item[] {
  const digests = "texts" in command ? (command.texts ?? []) : [];
  const texts =
    typeof digests === "string"
      ? (JSON.parse(textIn(logged, digests) || "[]") as LineText[])
      : digests.map((digest) => JSON.parse(textIn(logged, digest ?? "") || "{}") as LineText);
  if (command.kind === "bank.book") {
    return command.lines.map((line, position) => {
      const { day, direction, amount, intent, detailOf } = line;
      return {
        id: lineIdOf(line),
        account: command.account,
        day,
        direction,
        amount,
        intent,
        detailOf,
        text: texts[position] ?? {},
      };
    });
  }
  if (command.kind === "bank.miss") {
    const { account, day } = command;
    return command.intents.map((intent) => ({
      id: intentLineId(intent, "missing"),
      account,
      day,
      direction: "DBIT",
      intent,
      text: {},
    }));
  }
  const day = new Date(time).toISOString().slice(0, 10);
  return command.statuses.map(({ intent, reason }, position) => ({
    id: intentLineId(intent, outcome.verdicts[position]!.outcome ?? "accepted"),
    day,
    direction: "DBIT",
    intent,
    text: { reason, ...texts[position] },
  }));
}

/** A total gives way to its details. One that a person has closed stays, with their reason. */
function projectRest({ realm, writes }: Projecting, id: string, rest: string): void {
  if (money(rest).minor === 0n)
    return writes.later((sql) =>
      sql.send(`DELETE FROM "BankLine" WHERE ("realm", "id") IN (VALUES ?) AND "reason" IS NULL`, [
        [realm, id],
      ]),
    );
  writes.later((sql) =>
    sql.send(
      `UPDATE "BankLine" SET "amount" = column3,
         "search" = column4 || substr("search", length(replace(replace("amount", '.', ''), ' ', '')) + 1)
       FROM (VALUES ?) AS changed WHERE "realm" = column1 AND "id" = column2 AND "reason" IS NULL`,
      [[realm, id, rest, foldText(rest)]],
    ),
  );
}

function projectNews(entry: NewsEntry, logged: Logged, projecting: Projecting): void {
  const { realm, writes } = projecting;
  const { index, time, command, outcome } = entry;
  const rows: Prisma.BankLineCreateManyInput[] = [];
  const totals = new Map<string, string>();
  const concerned = new Map<string, string | undefined>();
  for (const [position, item] of itemsOf(entry, logged).entries()) {
    const {
      outcome: found,
      authorized,
      rule,
      settlement,
      found: wasMissing,
      rest,
    } = outcome.verdicts[position]!;
    const { id, account, day, direction, intent, amount: booked, text, detailOf } = item;
    if (intent && (found ?? settlement)) concerned.set(intent, settlement ?? concerned.get(intent));
    if (wasMissing) {
      const where = { realm, id: intentLineId(intent!, "missing"), open: true };
      const closed = { open: false, closedAt: time, version: index };
      writes.update("BankLine", [where], closed);
    }
    if (rest) totals.set(detailOf!, rest);
    if (!found) continue;
    const amount = booked ?? authorized!;
    const open = isException(found);
    rows.push({
      id,
      account,
      day,
      direction,
      intent,
      realm,
      sequence: index * LINES_PER_ENTRY + position,
      file: command.file,
      amount,
      outcome: found,
      authorized: booked && authorized,
      rule,
      text: JSON.stringify(text),
      search: searchOfLine(amount, text),
      open,
      owner: open ? command.owner : undefined,
      version: index,
    });
  }
  for (const [intent, settlement] of concerned) writes.intent(intent, index, { settlement });
  const mismatched = rows.flatMap(({ intent, outcome }) =>
    intent && MISMATCHES.has(outcome) ? { id: intent } : [],
  );
  if (mismatched.length > 0) writes.update("Intent", mismatched, { mismatched: true });
  for (const row of rows) writes.insert("BankLine", row);
  for (const [id, rest] of totals) projectRest(projecting, id, rest);
}

/** One message for a file, and none of the bank's own text in it. */
function announceExceptions(projecting: Projecting, entry: Entry<"bank.file">, { counts }: FileNotes): void {
  const exceptions = Object.entries(counts).filter(([outcome]) => isException(outcome));
  if (exceptions.length === 0) return;
  const { file, owner } = entry.command;
  notify(projecting, entry, {
    topic: "alerts",
    type: "reconciliation.exceptions",
    title: "A file from the bank raised exceptions",
    lines: exceptions.map(([outcome, count]) => `${outcome.replaceAll("_", " ")}: ${count}`),
    path: `/reconciliation?file=${file}`,
    data: { file, counts },
    people: [...new Set([owner, ...adminsOf(projecting.state)])],
  });
}

export const projectBank: Projector = (logged, projecting) => {
  const { entry } = logged;
  const { realm, writes } = projecting;
  const { index, time } = entry;
  if (isEntry(entry, "bank.book") || isEntry(entry, "bank.status") || isEntry(entry, "bank.miss"))
    return projectNews(entry, logged, projecting);
  if (isEntry(entry, "bank.file")) {
    const { file: digest, format, uploadedBy, notes } = entry.command;
    const written = textIn(logged, notes);
    const data = { realm, digest, entry: index, time, format, uploadedBy, notes: written ?? ERASED_NOTES };
    writes.later((sql) => sql.send(DELETE_FILE, [[realm, digest]]));
    writes.insert("BankFile", data);
    if (written) announceExceptions(projecting, entry, JSON.parse(written) as FileNotes);
  } else if (isEntry(entry, "exception.handle")) {
    const { lines, step } = entry.command;
    const data =
      "owner" in step
        ? step
        : { open: false, closedAt: time, reason: step.reason, note: textIn(logged, step.note) };
    const keys = lines.map((id) => ({ realm, id }));
    writes.update("BankLine", keys, { ...data, version: index });
  }
};
