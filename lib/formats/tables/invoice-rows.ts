import { quoted, type FileProblems } from "../file-problems";
import type { Header } from "./header";
import {
  HAS_TOTAL,
  IS_TOTAL,
  MONEY_COLUMNS,
  NO,
  YES,
  type Column,
  type MoneyColumn,
} from "./invoice-columns";
import type { TableRow } from "./table";
import { writtenAmount, type WrittenAmount } from "./written-amount";

export interface InvoiceRow extends TableRow<Column> {
  /** Undefined for a cell that is no amount. */
  amounts: Map<MoneyColumn, (WrittenAmount & { isStored?: boolean }) | undefined>;
}

function withAmounts(read: TableRow<Column>, { columns }: Header<Column>): InvoiceRow {
  const amounts: InvoiceRow["amounts"] = new Map();
  for (const column of MONEY_COLUMNS) {
    const text = read.cells[column];
    if (!text || (column === "paid" && (YES.test(text) || NO.test(text)))) continue;
    const written = writtenAmount(text);
    const place = columns.indexOf(column);
    const isStored = written && read.numbers?.has(place);
    amounts.set(
      column,
      isStored ? { ...written, isStored, mark: ".", unit: read.numbers!.get(place) } : written,
    );
  }
  return { ...read, amounts };
}

/** A supplier may be called Total, and a line "Total care", so a label alone does not make a total. */
function isLabelledTotal({ cells, values }: InvoiceRow, previous: InvoiceRow | undefined): boolean {
  const { number, due, detail = "", type = "", payee } = cells;
  if (number && (IS_TOTAL.test(number) || (!due && HAS_TOTAL.test(number)))) return true;
  if (number) return number === previous?.cells.number && (IS_TOTAL.test(detail) || IS_TOTAL.test(type));
  if (due && !HAS_TOTAL.test(due)) return IS_TOTAL.test(payee ?? "") && !detail && !cells.date;
  return values.some((value) => (value === detail ? IS_TOTAL : HAS_TOTAL).test(value.slice(0, 200)));
}

/** Tells whether a row gives the sum of the last rows, of which there must be `least`. */
function runningSums() {
  const columns = new Map<MoneyColumn, { sum: number; count: number; before: Map<number, number> }>();
  // Only to recognise totals: what is imported is never read as a float.
  const sizeOf = ({ figure, mark, isNegative }: WrittenAmount) =>
    Math.round(
      Number(figure.replace(mark === "," ? /[^\d,]/g : mark ? /[^\d.]/g : /\D/g, "").replace(",", ".")) *
        1000,
    ) * (isNegative ? -1 : 1);
  return {
    add({ amounts }: InvoiceRow) {
      for (const [column, written] of amounts) {
        if (!written) continue;
        const own = columns.get(column) ?? { sum: 0, count: 0, before: new Map<number, number>() };
        if (!own.before.has(own.sum)) own.before.set(own.sum, own.count);
        columns.set(column, { ...own, sum: own.sum + sizeOf(written), count: own.count + 1 });
      }
    },
    addsUp: ({ amounts }: InvoiceRow, least: number) =>
      [...amounts].some(([column, written]) => {
        const own = columns.get(column);
        if (!own || !written || sizeOf(written) === 0) return false;
        return own.count - (own.before.get(own.sum - sizeOf(written)) ?? Infinity) >= least;
      }),
  };
}

/** Tells the rows of documents from a report's headings, notes and totals, and fills in what they leave out. */
export function sortRows(read: TableRow<Column>[], header: Header<Column>, findings: FileProblems) {
  const hasPayeeColumn = header.columns.includes("payee") || header.columns.includes("payeeId");
  const rows: InvoiceRow[] = [];
  const totals: InvoiceRow[] = [];
  const sums = runningSums();
  let heading: { payee?: string; payeeId?: string } = {};
  let previous: InvoiceRow | undefined;
  for (const row of read.map((each) => withAmounts(each, header))) {
    const { payee, payeeId, number, due, date, detail } = row.cells;
    const filled = row.values.filter(Boolean);
    const hasAmount = [...row.amounts.values()].some(Boolean);
    const isBare = !number && !due && !date;
    const mayBeLine = isBare && previous && detail && !payee && !payeeId;
    if (isLabelledTotal(row, previous) || (isBare && sums.addsUp(row, mayBeLine ? Infinity : 1))) {
      totals.push(row);
      // A bill's own total leaves its payee's group open.
      if (filled.some((value) => heading.payee && value.includes(heading.payee))) heading = {};
      previous = undefined;
    } else if (!hasAmount && (filled.length === 1 || (!number && !due && row.amounts.size === 0))) {
      if (!detail) heading = hasPayeeColumn ? { payee, payeeId } : { payee: filled[0] };
    } else if (mayBeLine && (HAS_TOTAL.test(detail) || sums.addsUp(row, 2))) {
      if (HAS_TOTAL.test(detail) && sums.addsUp(row, 1)) totals.push(row);
      else {
        const doubt = `${quoted(detail)} may be a total, or a line of the bill above. Remove it, or give it the bill's number`;
        findings.problem("invalid_row", `Row ${row.row}: ${doubt}`);
      }
    } else {
      const continues = mayBeLine || (number && number === previous?.cells.number && !payee && !payeeId);
      const above = continues ? previous!.cells : undefined;
      const named = payee || payeeId ? row.cells : (above ?? heading);
      row.cells = {
        ...(above && { number: above.number, type: above.type, currency: above.currency }),
        ...row.cells,
        payee: named.payee,
        payeeId: named.payeeId,
      };
      rows.push((previous = row));
      sums.add(row);
    }
  }
  return { rows, totals };
}
