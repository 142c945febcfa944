import { quoted, type FileProblems } from "../file-problems";
import { headerReader, headersIn, type Header, type Table } from "./header";
import type { Sheet, SheetRow } from "./sheet";

/** The cells of a row that are not empty. */
export type Cells<Column extends string> = Partial<Record<Column, string>>;

export interface TableRow<Column extends string> extends SheetRow {
  cells: Cells<Column>;
}

const isUndecoded = (text: string) => /[\uFFFD\0]/.test(text);
const notUtf8 = (row: number) => `Row ${row}: the text is not UTF-8. Save the file as "CSV UTF-8"`;
const EXTRA_CELLS = "it has more cells than the header. Put quotes around a value that holds the separator";

function explainNoHeader<Column extends string>(
  { needs }: Table<Column>,
  nearest: Header<Column> | undefined,
  findings: FileProblems,
) {
  let undecoded: number | undefined;
  nearest?.sheet.read(({ row, values }) => {
    if (values.some(isUndecoded)) undecoded = row;
    return !undecoded && row < 50;
  });
  if (undecoded) return findings.problem("not_utf8", notUtf8(undecoded));
  const all = Object.keys(needs);
  const advice =
    nearest && nearest.lacks.length < all.length
      ? `Row ${nearest.row} comes nearest, but lacks a column for ${nearest.lacks.join(" and one for ")}`
      : `Row 1 should name a column for each of: ${all.join("; ")}`;
  findings.problem("no_header", `No header row was found. ${advice}`);
}

/** The table's one header, unless it has a problem. */
export function findHeader<Column extends string>(
  table: Table<Column>,
  sheets: Sheet[],
  findings: FileProblems,
): Header<Column> | undefined {
  const [header, second] = headersIn(table, sheets);
  if (!header || header.lacks.length > 0) return void explainNoHeader(table, header, findings);
  const { row, headings, columns, rivals, sheet } = header;
  if (second?.sheet.name !== undefined && second.lacks.length === 0) {
    const both = `${quoted(sheet.name!)} and ${quoted(second.sheet.name)}`;
    findings.problem(
      "several_sheets",
      `The sheets ${both} both list ${table.holds}. Keep one, or hide the other`,
    );
  }
  if (headings.some(isUndecoded)) findings.problem("not_utf8", notUtf8(row));
  for (const { column, one, other } of rivals) {
    const both = `${quoted(one)} and ${quoted(other)}`;
    findings.problem("ambiguous_column", `Row ${row}: ${both} both give the ${column}. Remove or rename one`);
  }
  const unused = headings.filter((heading, place) => heading && !columns[place]);
  if (unused.length > 0)
    findings.warn(
      "unused_column",
      `Columns that are not imported: ${unused.slice(0, 60).map(quoted).join(", ")}`,
    );
  return findings.problems.length > 0 ? undefined : header;
}

function cellsOf<Column extends string>(columns: (Column | undefined)[], values: string[]): Cells<Column> {
  const cells: Cells<Column> = {};
  columns.forEach((column, at) => {
    // These are the two ways to tell a spreadsheet to keep text as it is.
    if (column && values[at]) cells[column] = values[at].replace(/^'(\d+)$|^="([^"]+)"$/, "$1$2");
  });
  return cells;
}

/** The rows below the header that are not blank. */
export function rowsBelow<Column extends string>(
  header: Header<Column>,
  table: Table<Column>,
  findings: FileProblems,
): TableRow<Column>[] {
  const { headings, columns, sheet } = header;
  const readHeader = headerReader(table);
  const width = headings.findLastIndex(Boolean) + 1;
  const rows: TableRow<Column>[] = [];
  let filledRows = 0;
  sheet.read((read) => {
    const { row, values } = read;
    if (row <= header.row || !values.some(Boolean)) return true;
    if (++filledRows > table.maxRows) {
      findings.problem(
        "too_large",
        `A file holds at most ${table.maxRows.toLocaleString("en")} ${table.holds}`,
      );
      return false;
    }
    // Reports repeat the header on each page. Nearly every other row has a figure, and is spared the comparison.
    const again =
      values.some((value) => /\d\d/.test(value) && !headings.includes(value)) || readHeader(values);
    if (again !== true && again.lacks.length === 0) {
      if (again.columns.join() !== columns.join())
        findings.problem("ambiguous_column", `Row ${row}: a second header has other columns than the first`);
    } else if (read.hasOpenQuote)
      findings.problem("bad_quotes", `Row ${row}: a quotation mark is not closed`);
    else if (values.some(isUndecoded)) findings.problem("not_utf8", notUtf8(row));
    else if (sheet.name === undefined && values.slice(width).some(Boolean))
      findings.problem("extra_cells", `Row ${row}: ${EXTRA_CELLS}`);
    else rows.push({ ...read, cells: cellsOf(columns, values) });
    return true;
  });
  return rows;
}
