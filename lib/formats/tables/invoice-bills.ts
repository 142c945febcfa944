import { foldText } from "../../kernel/catalogue/sealed-action";
import { groupBy } from "../../kernel/group-by";
import { formatMoney, MAX_MINOR } from "../../kernel/money/money";
import { spellingOf } from "../../kernel/references/numbers";
import { FileProblems, quoted } from "../file-problems";
import { plainWords, type Header } from "./header";
import * as words from "./invoice-columns";
import type { Column } from "./invoice-columns";
import type { Line } from "./invoice-lines";
import { billSummer, Unclear } from "./invoice-sums";
import type { Cells } from "./table";

export interface ListedInvoice {
  /** The first of its rows. */
  row: number;
  /** A name or an id. It has this or `payeeId`, or both. */
  payee: string | undefined;
  payeeId: string | undefined;
  account: string | undefined;
  number: string;
  /** What remains to be paid. */
  amount: string;
  /** The full amount, if the file tells the two apart. */
  total: string | undefined;
  dueOn: string;
}

export interface SkippedRow {
  row: number;
  code: string;
  message: string;
}

export const skip = (code: string, row: number, why: string): SkippedRow => ({
  row,
  code,
  message: `Row ${row}: ${why}`,
});

export const CREDIT = "is a credit note, which is left out. Set it against a bill in the accounting system";
export const nameOf = ({ number }: Cells<Column>) => (number ? quoted(number) : "it");

/** What the rows of one bill agree on. Those that leave it out say nothing. */
function agreed(values: (string | undefined)[], what: string): string | undefined {
  const [one, other] = new Set(values.filter(Boolean));
  if (other) throw new Unclear(`its rows differ in the ${what}: ${quoted(one!)} and ${quoted(other)}`);
  return one;
}

/** What remains, given what the amounts say and whether the row is marked as paid. */
function remainderOf({ cells }: Line, header: Header<Column>, fullMinor = 0n, openMinor?: bigint): bigint {
  const status = plainWords(cells.status ?? "");
  const isSettled = words.SETTLED.test(status) || words.YES.test(cells.paid ?? "");
  if (openMinor !== undefined) {
    if (isSettled && openMinor > 0n) throw new Unclear("it is marked as paid, but has an open balance");
    return openMinor;
  }
  if (isSettled) return 0n;
  const advice = 'Give what remains in an "Open balance" column, with 0 for nothing';
  if (header.columns.includes("open")) throw new Unclear(`its open balance is empty. ${advice}`);
  if (cells.paidOn) throw new Unclear(`it has a date of payment, but not how much was paid. ${advice}`);
  if (status && !words.UNPAID.test(status))
    throw new Unclear(`its status ${quoted(cells.status!)} does not say how much is owed. ${advice}`);
  return fullMinor;
}

/** Makes one bill of the rows that have one payee and number. */
export function billsOf(
  header: Header<Column>,
  lines: Line[],
  dayOf: (line: Line) => string | undefined,
  findings: FileProblems,
) {
  const keyOf = ({ cells: { payee = "", payeeId = "", number } }: Line) =>
    `${foldText(payee)} ${payeeId.toLowerCase()} ${spellingOf(number!)}`;
  const groups = [...groupBy(lines, keyOf).values()];
  const sum = billSummer(header, groups);
  const invoices: ListedInvoice[] = [];
  const credits: SkippedRow[] = [];

  function read(own: Line[]) {
    const { row, cells } = own[0]!;
    const number = agreed(
      own.map((line) => line.cells.number),
      "spelling of the number",
    )!;
    const currency = agreed(
      own.map((line) => line.currency),
      "currency",
    );
    agreed(
      own.map((line) => line.cells.status),
      "status",
    );
    const { fullMinor, openMinor } = sum(own);
    const size = fullMinor ?? openMinor;
    if (!currency || size === undefined) throw new Unclear("it has no amount");
    if (size < 0n) return void credits.push(skip("credit_note", row, `${quoted(number)} ${CREDIT}`));
    if (size > MAX_MINOR) throw new Unclear("its lines add up to too much");
    const remainder = remainderOf(own[0]!, header, fullMinor, openMinor);
    if (remainder < 0n)
      findings.warn("credit_note", `Row ${row}: ${quoted(number)} is overpaid, and counts as settled`);
    const dueOn = agreed(own.map(dayOf), "due date");
    if (!dueOn) throw new Unclear("the due date is missing");
    const isTold = openMinor !== undefined || remainder !== fullMinor;
    invoices.push({
      row,
      payee: cells.payee,
      payeeId: cells.payeeId,
      // Lines are often booked to different accounts. Together, they name none that could pay.
      account: [...new Set(own.flatMap((line) => line.cells.account ?? []))].join(", ") || undefined,
      number,
      amount: formatMoney({ minor: remainder < 0n ? 0n : remainder, currency }),
      total: isTold && fullMinor !== undefined ? formatMoney({ minor: fullMinor, currency }) : undefined,
      dueOn,
    });
    if (own.length > 1)
      findings.warn(
        "several_rows",
        `Row ${row}: the ${own.length} rows of ${quoted(number)} are one bill, with ${invoices.at(-1)!.amount} to pay`,
      );
  }

  for (const own of groups) {
    try {
      read(own);
    } catch (error) {
      if (!(error instanceof Unclear)) throw error;
      const { row, cells } = own[0]!;
      const where =
        own.length > 1
          ? `Rows ${own
              .slice(0, 5)
              .map((line) => line.row)
              .join(", ")} are one bill, ${nameOf(cells)}, but`
          : `Row ${row}:`;
      findings.problem("invalid_row", `${where} ${error.message}`);
    }
  }
  // Where what is owed has a minus sign, the rest are credit notes, and must not be paid.
  if (credits.length > invoices.length && findings.problems.length === 0) {
    const message =
      "Most amounts are negative, so bills cannot be told from credit notes. Export what is owed as positive amounts";
    findings.problem("ambiguous_column", message);
  }
  return { invoices, credits };
}
