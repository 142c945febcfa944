import { clsx } from "clsx";
import type { ComponentProps, ReactNode } from "react";

export interface Column<Row> {
  header: string;
  cell: (row: Row) => ReactNode;
  /** Right-aligned, for amounts and counts. */
  numeric?: boolean;
  /** Left out on a phone. */
  secondary?: boolean;
}

interface TableProps<Row> {
  /** Names the table for screen readers. */
  label: string;
  columns: Column<Row>[];
  rows: readonly Row[];
  rowKey: (row: Row, index: number) => string | number;
  /** Shown instead of the table when there are no rows. */
  empty?: ReactNode;
}

// A last column of amounts stays in view when the table scrolls, so that none is seen cut short.
const cellClass = ({ numeric, secondary }: Pick<Column<never>, "numeric" | "secondary">) =>
  clsx(
    "px-3 first:pl-4 last:pr-4",
    numeric ? "right-0 bg-inherit text-right tabular-nums not-print:last:sticky" : "text-left",
    secondary && "not-print:max-md:hidden",
  );

/** Draws no frame of its own: put it in a `<Card flush>`. */
export function Table<Row>({ label, columns, rows, rowKey, empty }: TableProps<Row>) {
  if (rows.length === 0 && empty) return empty;
  return (
    <ScrollRegion aria-label={label}>
      <table className="w-full text-sm">
        <caption className="sr-only">{label}</caption>
        <thead>
          <tr className="bg-surface text-xs whitespace-nowrap text-muted">
            {columns.map((column) => (
              <th key={column.header} scope="col" className={clsx(cellClass(column), "h-9 font-medium")}>
                {column.header}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={rowKey(row, index)} className="break-inside-avoid border-t bg-surface hover:bg-canvas">
              {columns.map((column) => (
                <td key={column.header} className={clsx(cellClass(column), "h-10 py-2")}>
                  {column.cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </ScrollRegion>
  );
}

/** Takes focus, so that what overflows can be scrolled from the keyboard. */
export function ScrollRegion({ className, ...rest }: ComponentProps<"div"> & { "aria-label": string }) {
  return (
    <div
      role="group"
      tabIndex={0}
      className={clsx(
        "relative overflow-auto -outline-offset-2 print:max-h-none print:overflow-visible",
        className,
      )}
      {...rest}
    />
  );
}
