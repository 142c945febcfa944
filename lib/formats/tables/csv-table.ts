import Papa from "papaparse";
import { quoted, type Bytes, type FileProblems } from "../file-problems";

const MAX_CSV_BYTES = 10 * 1024 * 1024;
const HEADER_WITHIN_ROWS = 50;

/** One kind of list that people keep in a spreadsheet. */
export interface CsvTable<Column extends string> {
  /** What a row is, as in "payees". */
  holds: string;
  maxRows: number;
  /** The headings by which each column is known, without case, accents, spaces or punctuation. */
  headings: Record<Column, string>;
  /** A header has at least one column from each of these. */
  needs: Column[][];
  /** Completes "Row 1 should name". */
  needsInWords: string;
}

/** The cells of a row that are not empty. */
export type Cells<Column extends string> = Partial<Record<Column, string>>;

/** `row` is numbered as a spreadsheet does. */
type OnRow<Column extends string> = (cells: Cells<Column>, row: number) => void;

async function textOf(bytes: Bytes): Promise<string | undefined> {
  const decoder = new TextDecoder();
  let text = "";
  let size = 0;
  for await (const piece of bytes) {
    if ((size += piece.length) > MAX_CSV_BYTES) return undefined;
    text += decoder.decode(piece, { stream: true });
  }
  return (text + decoder.decode()).replace(/\r\n?/g, "\n");
}

function headingsOf<Column extends string>({ headings, needs }: CsvTable<Column>) {
  const columnByHeading = new Map(
    Object.entries<string>(headings).flatMap(([column, known]) =>
      known.split(" ").map((heading) => [heading, column as Column] as const),
    ),
  );
  function columnOf(heading: string): Column | undefined {
    const plain = heading.slice(0, 100).normalize("NFKD").toLowerCase().replace("ß", "ss");
    return columnByHeading.get(plain.replace(/[^a-z0-9]/g, ""));
  }
  function isHeaderRow(cells: string[]): boolean {
    const columns = cells.map(columnOf);
    return needs.every((choices) => choices.some((column) => columns.includes(column)));
  }
  return { columnOf, isHeaderRow };
}

/** The separator is the one under which a header appears. Counting separators is misled by title rows. */
function locateHeader(text: string, isHeaderRow: (cells: string[]) => boolean) {
  for (const delimiter of [",", ";", "\t", "|"]) {
    const { data } = Papa.parse<string[]>(text, { delimiter, newline: "\n", preview: HEADER_WITHIN_ROWS });
    const index = data.findIndex(isHeaderRow);
    if (index >= 0) return { delimiter, row: index + 1, headings: data[index]! };
  }
  return undefined;
}

function checkHeadings(
  headings: string[],
  columns: (string | undefined)[],
  row: number,
  findings: FileProblems,
) {
  const headingOf = new Map<string, string>();
  for (const [place, heading] of headings.entries()) {
    const column = columns[place];
    if (!heading.trim()) continue;
    if (!column) findings.warn("unused_column", `The column ${quoted(heading)} is not imported`);
    else if (!headingOf.has(column)) headingOf.set(column, heading);
    else {
      const both = `${quoted(headingOf.get(column)!)} and ${quoted(heading)}`;
      findings.problem(
        "ambiguous_column",
        `Row ${row}: ${both} both give the ${column}. Remove or rename one`,
      );
    }
  }
}

function cellsOf<Column extends string>(columns: (Column | undefined)[], values: string[]): Cells<Column> {
  // These are the two ways to tell a spreadsheet to keep leading zeros.
  const filled = columns.map((column, at) => [column, values[at]?.replace(/^'(\d+)$|^="(\d+)"$/, "$1$2")]);
  return Object.fromEntries(filled.filter(([column, value]) => column && value));
}

const isUndecoded = (text: string) => /[\uFFFD\0]/.test(text);
const notUtf8 = (row: number) => `Row ${row}: the text is not UTF-8. Save the file as "CSV UTF-8"`;
const EXTRA_CELLS = "it has more cells than the header. Put quotes around a value that holds the separator";

/** Reads a list as people save it, and gives `onRow` each row below the header that is not blank. */
export async function readCsvTable<Column extends string>(
  table: CsvTable<Column>,
  bytes: Bytes,
  findings: FileProblems,
  onRow: OnRow<Column>,
): Promise<void> {
  const text = await textOf(bytes);
  if (text === undefined) return findings.problem("too_large", `A file of ${table.holds} is at most 10 MB`);
  const { columnOf, isHeaderRow } = headingsOf(table);
  const header = locateHeader(text, isHeaderRow);
  if (!header) {
    const undecoded = text.split("\n", HEADER_WITHIN_ROWS).findIndex(isUndecoded);
    if (undecoded >= 0) return findings.problem("not_utf8", notUtf8(undecoded + 1));
    const sentence = `No header row was found. Row 1 should name ${table.needsInWords}`;
    return findings.problem("no_header", text.trim() ? sentence : "The file is empty");
  }
  if (header.headings.some(isUndecoded)) return findings.problem("not_utf8", notUtf8(header.row));
  const columns = header.headings.map(columnOf);
  checkHeadings(header.headings, columns, header.row, findings);
  if (findings.problems.length > 0) return;

  const width = header.headings.findLastIndex((heading) => heading.trim()) + 1;
  let row = 0;
  let filledRows = 0;
  Papa.parse<string[]>(text, {
    delimiter: header.delimiter,
    newline: "\n",
    step({ data, errors }, parser) {
      // The parser keeps the quotes of a value that has a space before them.
      const values = data.map((value) => value.replace(/^ +"([^"]*)" *$/, "$1").trim());
      if (++row <= header.row || !values.some(Boolean) || isHeaderRow(values)) return;
      if (++filledRows > table.maxRows) {
        const most = `${table.maxRows.toLocaleString("en")} ${table.holds}`;
        findings.problem("too_large", `A file holds at most ${most}`);
        parser.abort();
      } else if (errors.length > 0)
        findings.problem("bad_quotes", `Row ${row}: a quotation mark is not closed`);
      else if (values.some(isUndecoded)) findings.problem("not_utf8", notUtf8(row));
      else if (values.slice(width).some(Boolean))
        findings.problem("extra_cells", `Row ${row}: ${EXTRA_CELLS}`);
      else onRow(cellsOf(columns, values), row);
    },
  });
}
