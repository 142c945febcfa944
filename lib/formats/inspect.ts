import type { ExplainedReason } from "../kernel/refusal";
import { FILE_TOO_LARGE, FileProblems, type Bytes } from "./file-problems";
import { readMessage, type MessageKind, type MessageRecord } from "./iso20022/read-message";
import { syntaxOf } from "./syntax";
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
  kind: MessageKind | "payees" | "invoices" | "unknown";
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

async function inspectMessage(bytes: Bytes): Promise<Inspection> {
  const records: InspectedRecord[] = [];
  const groupStatuses: InspectedRecord[] = [];
  const { kind = "unknown", ...rest } = await readMessage(bytes, (read) => {
    for (const record of read) {
      if (record.type === "statement") continue;
      const isOfGroup = record.type === "status" && record.scope !== "transaction";
      (isOfGroup ? groupStatuses : records).push(summaryOf(record));
    }
  });
  return { kind, records, ...(kind === "pain.002" && { groupStatuses }), ...rest };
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

/** Reads any file that Procura imports, knowing it by its content. `open` is called twice. */
export async function inspect(
  open: () => Bytes,
  size = 0,
  options: InvoiceOptions = {},
): Promise<Inspection> {
  const syntax = await syntaxOf(open(), size);
  if (syntax === "xml") return inspectMessage(open());
  const sheets = syntax === FILE_TOO_LARGE ? FILE_TOO_LARGE : await openSheets(open());
  if (!Array.isArray(sheets)) return { kind: "unknown", records: [], problems: [sheets], warnings: [] };
  // A list of invoices may well give each supplier's name and IBAN too.
  const fit = fitOf(INVOICE_TABLE, sheets);
  if (fit === Infinity || fit > fitOf(PAYEE_TABLE, sheets)) return inspectInvoices(sheets, options);
  const { payees, problems, warnings } = payeesIn(sheets);
  return { kind: "payees", records: payees.map(payeeSummaryOf), problems, warnings };
}
