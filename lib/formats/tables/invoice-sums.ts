import { quoted } from "../file-problems";
import type { Header } from "./header";
import { HAS_TOTAL, MONEY_COLUMNS, type Column, type MoneyColumn } from "./invoice-columns";
import type { Line } from "./invoice-lines";

/** The reason why a bill's rows give no one amount. */
export class Unclear extends Error {}

const sumOf = (values: bigint[]) => values.reduce((sum, value) => sum + value, 0n);
const valuesOf = (lines: Line[], column: MoneyColumn) => lines.flatMap(({ minor }) => minor[column] ?? []);
const differ = (values: bigint[]) => values.some((value) => value !== values[0]);
const hasCopies = (lines: Line[]) =>
  new Set(lines.map(({ values }) => values.join("\n"))).size < lines.length;

/** The highest rate of VAT anywhere is 27%. Lines at several rates can give anything up to that. */
const mayIncludeTax = (gross: bigint, net: bigint) =>
  gross === net || (gross > net && gross * 100n <= net * 127n + 100n);

/** Whether one rate, in tenths of a percent, gives `gross` after rounding. */
function addsUsualTax(gross: bigint, net: bigint): boolean {
  if (gross === net || !mayIncludeTax(gross, net)) return gross === net;
  const tenths = ((gross - net) * 1000n + net / 2n) / net;
  const error = (gross - net) * 1000n - tenths * net;
  return error >= -1000n && error <= 1000n;
}

const COPY = 'one row repeats another. Remove it, or name the column "Line amount" if they are equal lines';

/**
 * Works out what a bill is for, and what remains of it if the file says. Exports with a row for each line either
 * give each line's share or repeat the bill's figure, under the same headings, so the values have to show which.
 */
export function billSummer({ columns, headings }: Header<Column>, bills: Line[][]) {
  const has = (column: Column) => columns.includes(column);
  const headingOf = (column: Column) => quoted(headings[columns.indexOf(column)]!);
  const byLine = new Set(
    MONEY_COLUMNS.filter((column) => bills.some((lines) => differ(valuesOf(lines, column)))),
  );
  const hasLines = bills.some((lines) => lines.length > 1);

  /** Whether a balance or a payment that every row gives is too large, or too exact, to be each line's. */
  function isOfWholeBill(lines: Line[], value: bigint, shares: bigint[][]): boolean {
    if (shares.some(([first]) => value > first!)) return true;
    const { open, paid, total, billTotal = total } = lines[0]!.minor;
    if (billTotal === undefined || (figureOf(lines, "billTotal") ?? figureOf(lines, "total")) !== billTotal)
      return false;
    return value * BigInt(lines.length) > billTotal || (open !== undefined && paid === billTotal - open);
  }

  /** For a value that every row of a bill gives. */
  function isRepeated(lines: Line[], column: MoneyColumn, value: bigint): boolean {
    if (column === "billTotal" || column === "line") return column === "billTotal";
    const shares = (["line", "amount", "net", "total"] as const)
      .filter((other) => other !== column)
      .map((other) => valuesOf(lines, other))
      .filter((values) => values.length > 1);
    const areLinesUnequal = shares.some(differ);
    if (byLine.has(column)) {
      if (!areLinesUnequal && !hasCopies(lines)) return false;
    } else if (column === "open" || column === "paid") {
      if (areLinesUnequal || isOfWholeBill(lines, value, shares)) return true;
    } else if (areLinesUnequal || shares.some((values) => values[0]! > 0n && value >= sumOf(values)))
      return true;
    if (hasCopies(lines)) throw new Unclear(COPY);
    throw new Unclear(
      `${headingOf(column)} is the same on each row, so it may be each line's or the whole bill's. Keep one row, or name the column "Line amount" or "Invoice total"`,
    );
  }

  function figureOf(lines: Line[], column: MoneyColumn): bigint | undefined {
    const values = valuesOf(lines, column);
    const [first] = values;
    if (values.length < 2) return first;
    if (!differ(values)) return first === 0n || isRepeated(lines, column, first!) ? first : sumOf(values);
    if (column === "billTotal") throw new Unclear(`${headingOf(column)} differs between its rows`);
    const sum = sumOf(values);
    if (column !== "line" && hasCopies(lines)) throw new Unclear(COPY);
    const summary = lines.find(({ minor: { [column]: own = 0n }, cells: { detail } }, at) =>
      !detail || HAS_TOTAL.test(detail)
        ? mayIncludeTax(own, sum - own)
        : at === 0 && addsUsualTax(own, sum - own),
    );
    if (summary && (column !== "line" || HAS_TOTAL.test(summary.cells.detail ?? "")))
      throw new Unclear(
        `row ${summary.row} may be a line, or the total of the others. Remove it, or name the column "Line amount"`,
      );
    return sum;
  }

  function fullOf(lines: Line[], isNeeded: boolean): bigint | undefined {
    const total = figureOf(lines, "billTotal") ?? figureOf(lines, "total");
    if (total !== undefined) {
      const amount = lines[0]!.minor.amount ?? total;
      if (isNeeded && amount !== total && !hasLines && !has("tax"))
        throw new Unclear(
          `${headingOf("amount")} is not its total. Name the column that is to be paid "Open balance"`,
        );
      return total;
    }
    const isTaxed = valuesOf(lines, "tax").some((tax) => tax !== 0n);
    const column = has("amount") ? "amount" : has("line") ? "line" : "net";
    const isNet = column === "net";
    if (isNet ? !has("tax") : isTaxed && !has("net")) {
      if (!isNeeded) return undefined;
      throw new Unclear(
        `${headingOf(column)} may or may not include tax. Add a "Total" column, or name it "Gross amount" or, beside a "Tax" column, "Net amount"`,
      );
    }
    const figure = figureOf(lines, column);
    return isNet && figure !== undefined ? figure + (figureOf(lines, "tax") ?? 0n) : figure;
  }

  return (lines: Line[]): { fullMinor: bigint | undefined; openMinor: bigint | undefined } => {
    const openMinor = figureOf(lines, "open");
    const fullMinor = fullOf(lines, openMinor === undefined);
    if (openMinor !== undefined) {
      if (fullMinor !== undefined && fullMinor >= 0n && openMinor > fullMinor) {
        // Lines often leave the tax out, and then say nothing of the full amount.
        if (!has("total") && !has("billTotal") && (has("line") || lines.length > 1))
          return { fullMinor: undefined, openMinor };
        throw new Unclear(
          `${headingOf("open")} is more than its amount. Remove the column if it is a running balance`,
        );
      }
      return { fullMinor, openMinor };
    }
    if (lines[0]!.cells.paid === "1")
      throw new Unclear(
        `the 1 under ${headingOf("paid")} may mean yes. Write "yes", or the amount with its decimals`,
      );
    const paidMinor = figureOf(lines, "paid");
    if (paidMinor === undefined || fullMinor === undefined) return { fullMinor, openMinor };
    // Some systems write payments with a minus sign.
    return { fullMinor, openMinor: fullMinor - (paidMinor < 0n ? -paidMinor : paidMinor) };
  };
}
