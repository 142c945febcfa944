import { decimalsOf } from "../../kernel/money/money";
import type { Sheet } from "./sheet";

const HEADER_WITHIN_ROWS = 50;

/** One kind of list that people keep in a spreadsheet. */
export interface Table<Column extends string> {
  /** What a row is, as in "payees". */
  holds: string;
  maxRows: number;
  /**
   * The headings by which each column is known, as `plainWords` leaves them. Those after a `|` count only
   * where the file has none of those before it.
   */
  headings: Record<Column, string>;
  /** A header has at least one column from each of these, which are named as a message would. */
  needs: Record<string, Column[]>;
}

export interface Header<Column extends string> {
  sheet: Sheet;
  row: number;
  headings: string[];
  /** By place. */
  columns: (Column | undefined)[];
  /** The currency in a heading such as `Amount (EUR)`. */
  units: Partial<Record<Column, string>>;
  /** Headings with an equal claim to a column. */
  rivals: { column: Column; one: string; other: string }[];
  /** The keys of `needs` that it does not meet. */
  lacks: string[];
}

/** Text without case, accents, spaces or punctuation. */
export const plainWords = (text: string) =>
  text
    .slice(0, 100)
    .normalize("NFKD")
    .toLowerCase()
    .replaceAll("ß", "ss")
    .replaceAll("#", "no")
    .replace(/[^a-z0-9]/g, "");

function readingOf(heading: string) {
  const [, rest = "", unit] =
    /^(.+?)(?: in)?[ _([]+([A-Z]{3}|\p{Sc})[)\]]?$/u.exec(heading.slice(0, 100)) ?? [];
  const hasUnit = unit && (unit.length < 3 || decimalsOf(unit) !== undefined);
  return hasUnit ? { plain: plainWords(rest), unit } : { plain: plainWords(heading), unit: undefined };
}

/** Reads any row as if it were the table's header. */
export function headerReader<Column extends string>({ headings: known, needs }: Table<Column>) {
  const claims = Object.entries<string>(known)
    .flatMap(([column, ranks]) =>
      ranks
        .split("|")
        .map((names, rank) => ({ column: column as Column, rank, names: names.match(/\S+/g) ?? [] })),
    )
    .sort((one, other) => one.rank - other.rank);
  return (values: string[]): Omit<Header<Column>, "sheet" | "row"> => {
    const headings = Array.from(values, (value) => value ?? "");
    const readings = headings.slice(0, 1024).map(readingOf);
    const columns: (Column | undefined)[] = [];
    const units: Header<Column>["units"] = {};
    const rivals: Header<Column>["rivals"] = [];
    for (const { column, names } of claims) {
      if (columns.includes(column)) continue;
      const [place, other] = readings.flatMap(({ plain }, at) =>
        !columns[at] && (names as string[]).includes(plain) ? at : [],
      );
      if (place === undefined) continue;
      columns[place] = column;
      units[column] = readings[place]!.unit;
      if (other !== undefined) rivals.push({ column, one: headings[place]!, other: headings[other]! });
    }
    const lacks = Object.keys(needs).filter((need) => !needs[need]!.some((one) => columns.includes(one)));
    return { headings, columns, units, rivals, lacks };
  };
}

/** For each sheet, the first of its top rows that comes nearest to a header. The best come first. */
export function headersIn<Column extends string>(table: Table<Column>, sheets: Sheet[]): Header<Column>[] {
  const read = headerReader(table);
  const headers = sheets.flatMap((sheet) => {
    let best: Header<Column> | undefined;
    sheet.read(({ row, values }) => {
      const header = read(values);
      if (!best || header.lacks.length < best.lacks.length) best = { ...header, sheet, row };
      return best.lacks.length > 0 && row < HEADER_WITHIN_ROWS;
    });
    return best ?? [];
  });
  return headers.sort((one, other) => one.lacks.length - other.lacks.length);
}

/** How many of its needs the best header meets, or infinity if it meets them all. */
export function fitOf<Column extends string>(table: Table<Column>, sheets: Sheet[]): number {
  const needs = Object.keys(table.needs).length;
  const lacking = headersIn(table, sheets)[0]?.lacks.length ?? needs;
  return lacking === 0 ? Infinity : needs - lacking;
}
