import { z } from "zod";
import { newSalt } from "../../adapters/keys/salt";
import { bulk } from "../../adapters/store/bulk";
import type { Gateway, Submission } from "../../engine/gateway";
import { takingTurns } from "../../engine/in-turns";
import { quoted } from "../../formats/file-problems";
import type { Command } from "../../kernel/all-commands";
import { idSchema, textSchema } from "../../kernel/catalogue/names";
import { attach, contentsOf } from "../../kernel/crypto/attachment";
import { groupBy } from "../../kernel/group-by";
import { amountOrZeroSchema, money } from "../../kernel/money/money";
import { BILLS_PER_ENTRY, sealBill, type BillText } from "../../kernel/records/import-ledger";
import { isRefusal, parseWith, refuse, type Refusal } from "../../kernel/refusal";

const MAX_BILLS = 50_000;

const rowSchema = z.object({
  payee: idSchema,
  account: idSchema,
  number: textSchema(140).regex(/[\p{L}\p{N}]/u, "A bill's number has a letter or a digit"),
  dueOn: z.iso.date(),
  /** What remains according to the accounting system. */
  amount: amountOrZeroSchema,
  /** The full amount, which tells whether that system has seen earlier payments. */
  total: amountOrZeroSchema.optional(),
  /** What plans call it. By default, that stays as it was. */
  id: z.string().min(1).max(64).optional(),
});

export type BillRow = z.input<typeof rowSchema>;

export interface BillList {
  /** The whole ledger: a bill that is left out is closed. */
  bills: BillRow[];
  file?: { name: string; digest: string } | undefined;
  /** How many rows the file's reader reported and left out. */
  skipped?: number | undefined;
}

type Listing = Command<"ledger.list">;
type Stored = Record<
  "tag" | "core" | "id" | "account" | "payee" | "amount" | "reference" | "dueOn" | "status",
  string
>;
type Difference = { payee: string } & (
  { bill: Listing["bills"][number]; text: BillText } | { closed: Listing["closed"][number] }
);

const SELECT = `SELECT "tag", "core", "id", "account", "payee", "amount", "reference", "dueOn", "status"
  FROM "Bill" WHERE "realm" IN (VALUES ?)`;

/** How a list differs from the ledger. */
export async function compareBills(gateway: Gateway, rows: BillRow[]) {
  const { tag } = await gateway.sealer();
  const stored = await bulk(gateway.store, gateway.store.db).query<Stored>(SELECT, [[gateway.id]]);
  const known = new Map(stored.map((row) => [row.tag, row]));
  const listed = new Map<string, string>();
  const differences: Difference[] = [];
  const counts = { invoices: rows.length, added: 0, changed: 0, removed: 0 };
  const giveWay = takingTurns();
  for (const input of rows) {
    await giveWay();
    const invalid = (fault: string) =>
      refuse("invalid", "invalid_row", `The bill ${quoted(input.number)} of ${input.payee}: ${fault}`);
    const row = parseWith(rowSchema, input, "invalid_row");
    if (isRefusal(row)) return invalid(row.message);
    const { payee, account, number, dueOn, amount, total } = row;
    if (total && money(total).currency !== money(amount).currency)
      return invalid("its total is in another currency");
    const sealed = sealBill(tag, payee, number);
    if (listed.has(sealed.tag)) return invalid(`it is also listed as ${quoted(listed.get(sealed.tag)!)}`);
    listed.set(sealed.tag, number);
    const was = known.get(sealed.tag);
    const isListed = was?.status === "listed";
    if (
      isListed &&
      was.amount === amount &&
      was.account === account &&
      was.dueOn === dueOn &&
      was.reference === number
    )
      continue;
    counts[isListed ? "changed" : "added"]++;
    const text = { id: row.id ?? was?.id ?? sealed.tag, number, account, dueOn };
    differences.push({ payee, bill: { ...sealed, amount, total }, text });
  }
  for (const { tag: gone, core, payee, status } of stored) {
    if (status !== "listed" || listed.has(gone)) continue;
    counts.removed++;
    differences.push({ payee, closed: { tag: gone, core } });
  }
  return { differences, counts };
}

function* listingsOf({ crypto }: Gateway, differences: Difference[]): Generator<Submission> {
  for (const [payee, own] of groupBy(differences, (difference) => difference.payee)) {
    for (let start = 0; start < own.length; start += BILLS_PER_ENTRY) {
      const some = own.slice(start, start + BILLS_PER_ENTRY);
      const listed = some.filter((difference) => "bill" in difference);
      const closed = some.flatMap((difference) => ("closed" in difference ? difference.closed : []));
      const texts = attach(crypto, newSalt(), JSON.stringify(listed.map(({ text }) => text)));
      yield {
        command: {
          kind: "ledger.list",
          payee,
          bills: listed.map(({ bill }) => bill),
          closed,
          texts: texts.digest,
        },
        attachments: contentsOf(texts),
      };
    }
  }
}

/** Logs how a list differs from the ledger, in one commit. `after` is the import that it must follow. */
export async function logBills(
  gateway: Gateway,
  { bills, file, skipped = 0 }: BillList,
  { after, importedBy }: { after: number | undefined; importedBy?: string | undefined },
) {
  if (bills.length > MAX_BILLS) return refuse("too_large", "too_large", "A ledger has at most 50,000 bills");
  const compared = await compareBills(gateway, bills);
  if (isRefusal(compared)) return compared;
  const name = file && attach(gateway.crypto, newSalt(), file.name.slice(0, 255).toWellFormed());
  const committed = await gateway.submit({
    command: {
      kind: "ledger.import",
      after,
      importedBy,
      file: name && { digest: file.digest, name: name.digest },
      counts: { ...compared.counts, skipped },
    },
    attachments: name && contentsOf(name),
    sequel: [...listingsOf(gateway, compared.differences)],
  });
  return isRefusal(committed) ? (committed as Refusal) : compared.counts;
}
