import { setImmediate } from "node:timers/promises";

const ROWS_A_TURN = 100;

/** HTML that is already safe. Anything else put into a template is taken as text. */
export interface Markup {
  markup: string;
}

type Piece = string | number | Markup | Piece[];

function render(piece: Piece): string {
  if (Array.isArray(piece)) return piece.map(render).join("");
  if (typeof piece === "object") return piece.markup;
  // Invisible and direction-changing characters are spelled out, as in the console.
  const visible = String(piece).replace(
    /\p{Cf}/gu,
    (hidden) => `[U+${hidden.codePointAt(0)!.toString(16).toUpperCase()}]`,
  );
  return visible.replace(/[&<>"']/g, (special) => `&#${special.charCodeAt(0)};`);
}

export function markup(parts: TemplateStringsArray, ...pieces: Piece[]): Markup {
  return { markup: String.raw({ raw: parts }, ...pieces.map(render)) };
}

const tableStart = (headers: string[]) =>
  markup`<table><thead><tr>${headers.map((header) => markup`<th>${header}</th>`)}</tr></thead><tbody>`;
const tableRow = (cells: Piece[]) => markup`<tr>${cells.map((cell) => markup`<td>${cell}</td>`)}</tr>`;

export const table = (headers: string[], rows: Piece[][]): Markup =>
  rows.length === 0
    ? markup`<p>None.</p>`
    : markup`${tableStart(headers)}${rows.map(tableRow)}</tbody></table>`;

/** A table of any length, a few rows in each turn of the event loop. */
export async function* longTable<Item>(
  headers: string[],
  items: Item[],
  cellsOf: (item: Item) => Piece[],
): AsyncGenerator<string> {
  if (items.length === 0) return yield table(headers, []).markup;
  yield tableStart(headers).markup;
  for (let start = 0; start < items.length; start += ROWS_A_TURN) {
    yield render(items.slice(start, start + ROWS_A_TURN).map((item) => tableRow(cellsOf(item))));
    await setImmediate();
  }
  yield "</tbody></table>";
}

export const when = (time: number) =>
  markup`<time>${new Date(time).toISOString().slice(0, 19).replace("T", " ")}</time>`;

export const code = (text: string) => markup`<code>${text}</code>`;

/** One below another in a cell. */
export const lines = (pieces: Piece[]) => pieces.map((piece) => markup`<div>${piece}</div>`);

/** A code as words: `amount_differs` is "Amount differs". */
export const inWords = (name: string) => name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
