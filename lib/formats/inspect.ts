import type { ExplainedReason } from "../kernel/refusal";
import { FileProblems, type Bytes } from "./file-problems";
import type { MessageRecord } from "./iso20022/read-message";
import { NOT_FROM_BANK, readBankFile, type BankFileKind, type StoredFile } from "./read-bank-file";
import { fitOf } from "./tables/header";
import { INVOICE_TABLE } from "./tables/invoice-columns";
import { invoicesIn, type InvoiceOptions } from "./tables/invoice-list";
import { openSheets } from "./tables/open-sheets";
import { PAYEE_TABLE } from "./tables/payee-columns";
import { payeesIn, type PayeeRow } from "./tables/payee-list";
import type { Sheet } from "./tables/sheet";

export type InspectedRecord = Record<string, string | null | undefined>;

/** What a file would import as. It can be imported when it has no problems. */
export interface Inspection {
  kind: BankFileKind | "payees" | "invoices" | "unknown";
  messageId?: string;
  records: InspectedRecord[];
  /** What a pain.002 file says about a whole file or payment group. */
  groupStatuses?: InspectedRecord[];
  problems: ExplainedReason[];
  warnings: ExplainedReason[];
}

function summaryOf(record: Exclude<MessageRecord, { type: "statement" }>): InspectedRecord {
  switch (record.type) {
    case "transfer": {
      const { amount, creditor, name = null, endToEndId = null } = record;
      return { amount, iban: creditor.iban ?? null, accountNumber: creditor.number, name, endToEndId };
    }
    case "status": {
      const { scope, endToEndId = null, status, reason, messageId, groupId } = record;
      return scope === "transaction"
        ? { endToEndId, status, reason }
        : { messageId, groupId, status, reason };
    }
    case "entry":
      return { amount: record.amount, direction: record.direction };
  }
}

async function inspectBankFile(file: StoredFile): Promise<Inspection> {
  const records: InspectedRecord[] = [];
  const groupStatuses: InspectedRecord[] = [];
  const { kind = "unknown", ...rest } = await readBankFile(file, (read) => {
    for (const record of read) {
      if (record.type === "statement") continue;
      const isOfGroup = record.type === "status" && record.scope !== "transaction";
      (isOfGroup ? groupStatuses : records).push(summaryOf(record));
    }
  });
  return {
    kind,
    records,
    ...((kind === "pain.002" || groupStatuses.length > 0) && { groupStatuses }),
    ...rest,
  };
}

function payeeSummaryOf({ details: { name, account } }: PayeeRow): InspectedRecord {
  if (account.scheme === "iban") return { name, iban: account.iban };
  const bank =
    account.scheme === "us" ? { routingNumber: account.routingNumber } : { sortCode: account.sortCode };
  return { name, iban: null, ...bank, accountNumber: account.accountNumber };
}

function inspectInvoices(sheets: Sheet[], options: InvoiceOptions): Inspection {
  const findings = new FileProblems();
  const { invoices, skipped } = invoicesIn(sheets, options, findings);
  const records = invoices.map(({ payee, payeeId, number, amount, dueOn, account }) => ({
    payee: payee ?? payeeId,
    number,
    amount,
    dueOn,
    account,
  }));
  const warnings = [...findings.warnings, ...skipped.map(({ code, message }) => ({ code, message }))];
  return { kind: "invoices", records, problems: findings.problems, warnings };
}

/** Reads any file that Procura imports, knowing it by its content. `open` is called several times. */
export async function inspect(
  open: () => Bytes,
  size = 0,
  options: InvoiceOptions = {},
): Promise<Inspection> {
  const fromBank = await inspectBankFile({ name: "", size, open });
  return fromBank.problems[0]?.code === NOT_FROM_BANK ? inspectList(open(), options) : fromBank;
}

export async function inspectList(bytes: Bytes, options: InvoiceOptions = {}): Promise<Inspection> {
  const sheets = await openSheets(bytes);
  if (!Array.isArray(sheets)) return { kind: "unknown", records: [], problems: [sheets], warnings: [] };
  // A list of invoices may well give each supplier's name and IBAN too.
  const fit = fitOf(INVOICE_TABLE, sheets);
  if (fit === Infinity || fit > fitOf(PAYEE_TABLE, sheets)) return inspectInvoices(sheets, options);
  const { payees, problems, warnings } = payeesIn(sheets);
  const kind = fitOf(PAYEE_TABLE, sheets) > 0 ? "payees" : "unknown";
  return { kind, records: payees.map(payeeSummaryOf), problems, warnings };
}
