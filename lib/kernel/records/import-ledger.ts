import { z } from "zod";
import { mayReconcile } from "../bank/bank-file";
import { digestSchema, idSchema } from "../catalogue/names";
import { defineCommand } from "../command";
import { tagSchema, type Tagger } from "../crypto/tag";
import { amountOrZeroSchema } from "../money/money";
import { memoOf, noteMemo, numberKey } from "../references/citations";
import { spellingOf } from "../references/numbers";
import { payeeScope, sealBillNumber, sealedNumberSchema } from "../references/sealed-number";
import { refuse } from "../refusal";
import { withBill } from "./bills";

/** As many as always fit one entry. */
export const BILLS_PER_ENTRY = 60;
export const LEDGER_CHANGED = "ledger_changed";
const IMPORTS_KEPT = 50;

const count = z.int().min(0);

/** Opens an import. The entries that follow it list what it changes. */
export const importLedger = defineCommand({
  schema: z.strictObject({
    kind: z.literal("ledger.import"),
    /** The entry of the import that this one was compared with. */
    after: count.optional(),
    /** Absent when it came from the command line. */
    importedBy: idSchema.optional(),
    /** The file's SHA-256, and the digest of the attachment that holds its name. */
    file: z.strictObject({ digest: digestSchema, name: digestSchema }).optional(),
    counts: z.strictObject({ invoices: count, added: count, changed: count, removed: count, skipped: count }),
  }),
  since: 2,
  type: "ledger.imported",
  attachments: ({ file }) => [file?.name],
  decide({ ledger, people }, { after, importedBy }) {
    if (importedBy !== undefined && !mayReconcile(people.get(importedBy)))
      return refuse("forbidden", "wrong_role", "Only admins and approvers import bills");
    return after === ledger?.imports.at(-1)
      ? {}
      : refuse("conflict", LEDGER_CHANGED, "Another import has just changed the ledger. Try again");
  },
  apply(state, { command: { importedBy }, index }) {
    state.ledger = {
      imports: [...(state.ledger?.imports ?? []), index].slice(-IMPORTS_KEPT),
      importedBy,
      end: index,
    };
  },
});

const listedSchema = sealedNumberSchema
  .omit({ mention: true })
  .extend({ tag: tagSchema, amount: amountOrZeroSchema, total: amountOrZeroSchema.optional() });

/** What the attachment of a list holds for each of its bills. */
export interface BillText {
  /** What plans call it. */
  id: string;
  number: string;
  account: string;
  dueOn: string;
}

export function sealBill(tag: Tagger, payee: string, number: string) {
  const { core, exact, prefix } = sealBillNumber(tag, payeeScope(payee), number);
  return { tag: tag(`bill\n${payee}\n${spellingOf(number)}`), core, exact, prefix };
}

/** One payee's bills that are new, have changed or have left the ledger. They are erased with that payee. */
export const listBills = defineCommand({
  schema: z.strictObject({
    kind: z.literal("ledger.list"),
    payee: idSchema,
    bills: z.array(listedSchema).max(BILLS_PER_ENTRY),
    closed: z.array(listedSchema.pick({ tag: true, core: true })).max(BILLS_PER_ENTRY),
    /** The digest of the attachment that holds the text of `bills`. */
    texts: digestSchema,
  }),
  since: 2,
  type: "ledger.listed",
  reads: (_state, { bills, closed }) => [...bills, ...closed].map(numberKey),
  attachments: ({ texts }) => [texts],
  decide: ({ ledger, size }) =>
    ledger?.end === size - 1
      ? {}
      : refuse("conflict", "no_import", "Bills are listed only as part of an import"),
  remember(history, { ledger }, { command: { bills, closed } }) {
    const importedBy = ledger!.importedBy === undefined ? [] : [ledger!.importedBy];
    for (const { core, amount: listed, total, ...bill } of bills)
      noteMemo(
        history,
        { core },
        withBill(memoOf(history, { core }), { ...bill, listed, importedBy }, total),
      );
    for (const gone of closed) {
      const { citations, bills: known } = memoOf(history, gone);
      const left = known?.map((bill) =>
        bill.tag === gone.tag ? { ...bill, isClosed: true as const } : bill,
      );
      noteMemo(history, gone, { citations, bills: left });
    }
  },
  apply: ({ ledger }, { index }) => void (ledger!.end = index),
});
