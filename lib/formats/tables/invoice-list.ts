import { z } from "zod";
import { foldText } from "../../kernel/catalogue/sealed-action";
import { currencySchema } from "../../kernel/money/money";
import { FileProblems, quoted, type Bytes } from "../file-problems";
import { plainWords, type Header } from "./header";
import { billsOf, CREDIT, nameOf, skip, type SkippedRow } from "./invoice-bills";
import * as words from "./invoice-columns";
import { INVOICE_TABLE, type Column } from "./invoice-columns";
import { lineReader, type Line } from "./invoice-lines";
import { sortRows } from "./invoice-rows";
import { openSheets } from "./open-sheets";
import type { Sheet } from "./sheet";
import { findHeader, rowsBelow, type Cells } from "./table";
import { DATE_ORDERS, dayUnder, ordersFitting } from "./written-day";

const MAX_NUMBER_LENGTH = 140;

/** What a person can say where a file does not. */
export const invoiceOptionsSchema = z.object({
  currency: z.string().trim().toUpperCase().pipe(currencySchema).optional(),
  dates: z.enum(DATE_ORDERS).optional(),
});
export type InvoiceOptions = z.output<typeof invoiceOptionsSchema>;

const saysPayments = ({ columns }: Header<Column>) => columns.includes("open") || columns.includes("paid");

function checkColumns(header: Header<Column>, findings: FileProblems) {
  const { headings, columns, row } = header;
  const hint = headings.find(
    (heading, at) => !columns[at] && words.HINT_OF_PAYMENT.test(plainWords(heading)),
  );
  if (!hint || saysPayments(header)) return;
  const advice = 'Name it "Open balance" or "Amount paid" if it does, and otherwise remove it';
  findings.problem(
    "ambiguous_column",
    `Row ${row}: ${quoted(hint)} may say how much is still owed. ${advice}`,
  );
}

/** Why a row is no bill to pay, by what it calls itself. */
function otherDocument(row: number, cells: Cells<Column>): SkippedRow | undefined {
  const type = plainWords(cells.type ?? "");
  const leftOut = (why: string) => skip("not_a_bill", row, `${nameOf(cells)} is left out, since its ${why}`);
  if (words.PAYMENT.test(type) || words.OTHER_DOCUMENT.test(type))
    return leftOut(`type is ${quoted(cells.type!)}`);
  if (words.CREDIT_NOTE.test(type) || words.DEBIT.test(plainWords(cells.side ?? "")))
    return skip("credit_note", row, `${nameOf(cells)} ${CREDIT}`);
  return words.NOT_PAYABLE.test(plainWords(cells.status ?? ""))
    ? leftOut(`status is ${quoted(cells.status!)}`)
    : undefined;
}

function faultInRow({ number, payee, payeeId }: Cells<Column>): string | undefined {
  if (!number) return 'the invoice number is missing. Remove a row that is no invoice, or label it "Total"';
  if (!foldText(number) || number.length > MAX_NUMBER_LENGTH || /\p{Cc}/u.test(number))
    return `the invoice number ${quoted(number)} must be one line with a letter or a digit, of at most ${MAX_NUMBER_LENGTH} characters`;
  if (/^\d([.,]\d+)?e\+\d+$/i.test(number))
    return `a spreadsheet turned the invoice number into ${quoted(number)}. Format the column as text`;
  return payee || payeeId ? undefined : 'the payee is missing. Give it in a "Payee" column';
}

function readRows(header: Header<Column>, options: InvoiceOptions, findings: FileProblems) {
  const sorted = sortRows(rowsBelow(header, INVOICE_TABLE, findings), header, findings);
  const lineOf = lineReader(header, sorted, options.currency);
  const dates = sorted.rows.flatMap(({ cells }) => [cells.due ?? "", cells.date ?? ""]);
  const orders = options.dates ? [options.dates] : ordersFitting(dates);
  const days = new Map([...new Set(dates)].map((written) => [written, dayUnder(orders, written)]));
  const skipped: SkippedRow[] = [];
  const lines: Line[] = [];
  for (const row of sorted.rows) {
    const { cells } = row;
    const complain = (fault: string) => findings.problem("invalid_row", `Row ${row.row}: ${fault}`);
    const isNumberlessCredit =
      !cells.number && (cells.payee ?? cells.payeeId) && [...row.amounts.values()][0]?.isNegative;
    const other =
      otherDocument(row.row, cells) ??
      (isNumberlessCredit ? skip("credit_note", row.row, `it ${CREDIT}`) : undefined);
    if (words.PAYMENT.test(plainWords(cells.type ?? "")) && !saysPayments(header))
      complain(
        'it is a payment, so the bills may not be owed in full. Export them with an "Open balance" column',
      );
    else if (other) skipped.push(other);
    else {
      const line = faultInRow(cells) ?? lineOf(row);
      const day = cells.due && days.get(cells.due)!;
      if (typeof line === "string") complain(line);
      else if (typeof day === "object") complain(`the due date ${quoted(cells.due!)} ${day.fault}`);
      else lines.push(line);
    }
  }
  // Without all of its lines, a bill would be listed at the wrong amount.
  const unread = new Set(sorted.rows.map(({ row }) => row));
  for (const { row } of [...lines, ...skipped]) unread.delete(row);
  const numbersOf = (isMeant: (row: number) => boolean) =>
    new Set(
      sorted.rows.filter(({ row }) => isMeant(row)).map(({ cells }) => `${cells.payee} ${cells.number}`),
    );
  const broken = numbersOf((row) => unread.has(row));
  const skippedRows = new Set(skipped.map(({ row }) => row));
  const offset = header.columns.includes("open") ? new Set() : numbersOf((row) => skippedRows.has(row));
  const whole = lines.filter(({ row, cells }) => {
    const key = `${cells.payee} ${cells.number}`;
    if (offset.has(key))
      findings.problem(
        "invalid_row",
        `Row ${row}: a row that is no bill also has the number ${nameOf(cells)}. Give what remains in an "Open balance" column`,
      );
    return !broken.has(key) && !offset.has(key);
  });
  const { invoices, credits } = billsOf(
    header,
    whole,
    ({ cells }) => cells.due && (days.get(cells.due) as string),
    findings,
  );
  return { invoices, skipped: [...skipped, ...credits] };
}

/** The one reader of lists of invoices. A list may be empty. `skipped` holds the documents that are no bills. */
export function invoicesIn(sheets: Sheet[], options: InvoiceOptions, findings: FileProblems) {
  const header = findHeader(INVOICE_TABLE, sheets, findings);
  if (header) checkColumns(header, findings);
  return header && findings.problems.length === 0
    ? readRows(header, options, findings)
    : { invoices: [], skipped: [] };
}

export async function readInvoiceList(bytes: Bytes, options: InvoiceOptions) {
  const sheets = await openSheets(bytes);
  if (!Array.isArray(sheets)) return { invoices: [], skipped: [], problems: [sheets], warnings: [] };
  const findings = new FileProblems();
  const read = invoicesIn(sheets, options, findings);
  return { ...read, problems: findings.problems, warnings: findings.warnings };
}
