import { decimalsOf } from "../../kernel/money/money";
import { quoted } from "../file-problems";
import type { Header } from "./header";
import type { Column, MoneyColumn } from "./invoice-columns";
import type { InvoiceRow } from "./invoice-rows";
import { canMean, currencyNamedBy, minorOf, type DecimalMark } from "./written-amount";

/** A row whose amounts have been read. */
export interface Line extends InvoiceRow {
  currency: string;
  minor: Partial<Record<MoneyColumn, bigint>>;
}

const unitsIn = ({ amounts }: InvoiceRow) => [...amounts.values()].flatMap((written) => written?.unit ?? []);
const isCode = (unit: string) => decimalsOf(unit) !== undefined;

/** Reads a row's amounts as the file as a whole writes them. `given` is the currency of rows that name none. */
export function lineReader(
  header: Header<Column>,
  { rows, totals }: { rows: InvoiceRow[]; totals: InvoiceRow[] },
  given: string | undefined,
) {
  const marks = new Set<DecimalMark>();
  for (const { amounts } of [...rows, ...totals])
    for (const written of amounts.values()) if (written?.mark && !written.isStored) marks.add(written.mark);
  // Reports often put the sign on their totals alone. Beside rows that name a currency, one that does not is
  // likelier to be in another.
  const ofTotals = [...new Set(totals.flatMap(unitsIn))];
  const isNamedOnRows = rows.some((row) => unitsIn(row).length > 0);
  const ofFile = ofTotals.length === 1 && !isNamedOnRows ? ofTotals : [];

  function currencyOf(row: InvoiceRow): string | { fault: string } {
    const cell = row.cells.currency?.toUpperCase();
    const ofHeadings = [...row.amounts.keys()].flatMap((column) => header.units[column] ?? []);
    const units = [...(cell ? [cell] : []), ...unitsIn(row), ...ofHeadings, ...ofFile];
    const mayUseGiven = given && units.every((unit) => canMean(unit, given));
    const currency = units.find(isCode) ?? (mayUseGiven ? given : units.map(currencyNamedBy).find(Boolean));
    const unknown = units.find(
      (unit) =>
        (unit === cell || /^[A-Z]{3}$/.test(unit)) && !isCode(unit) && !(currency && canMean(unit, currency)),
    );
    if (unknown) return { fault: `the currency ${quoted(unknown)} is not an ISO 4217 code, such as EUR` };
    if (!currency) {
      const amount = quoted(row.cells[[...row.amounts.keys()][0]!]!);
      const lack = units[0] ? `is in ${quoted(units[0])}, which several currencies use` : "has no currency";
      return {
        fault: `the amount ${amount} ${lack}. Add a Currency column, or say which it is (--currency)`,
      };
    }
    const other = units.find((unit) => !canMean(unit, currency));
    return other
      ? { fault: `the currency is ${currency}, but the file gives its amount in ${quoted(other)}` }
      : currency;
  }

  return (row: InvoiceRow): Line | string => {
    const minor: Line["minor"] = {};
    for (const [column, written] of row.amounts)
      if (!written)
        return `the amount ${quoted(row.cells[column]!)} ${/\de\+?\d/i.test(row.cells[column]!) ? "may have been rounded. Format the column as a number" : "is not a number"}`;
    if (row.amounts.size === 0) return { ...row, currency: "", minor };
    const currency = currencyOf(row);
    if (typeof currency !== "string") return currency.fault;
    for (const [column, written] of row.amounts) {
      const amount = minorOf(written!, currency, marks);
      if (typeof amount === "string") return `the amount ${quoted(row.cells[column]!)} ${amount}`;
      minor[column] = amount;
    }
    return { ...row, currency, minor };
  };
}
