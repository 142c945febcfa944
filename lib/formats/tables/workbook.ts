import { unzipSync } from "fflate";
import { SaxesParser } from "saxes";
import type { ExplainedReason } from "../../kernel/refusal";
import type { Sheet, SheetRow } from "./sheet";
import { dayOfSerial, numberFormatOf, numberText, type NumberFormat } from "./workbook-cell";

const MAX_UNPACKED_BYTES = 64 * 1024 * 1024;
const MAX_PARTS = 1000;
const MAX_COLUMNS = 1024;
const MAX_ROWS = 200_000;
const MAX_DEPTH = 64;

type Attributes = Record<string, string | undefined>;
type OnElement = (name: string, attributes: Attributes, text: string, parent: string | undefined) => void;

class TooLarge extends Error {}

/** fflate gives a part no more room than it declares, so the declared sizes bound the whole. */
function unpack(file: Uint8Array) {
  let size = 0;
  let count = 0;
  return unzipSync(file, {
    filter({ name, originalSize, size: packedSize }) {
      if (++count > MAX_PARTS) throw new TooLarge("A workbook has at most 1,000 parts");
      if (!/\.(xml|rels)$/.test(name)) return false;
      if ((size += Math.max(originalSize, packedSize)) > MAX_UNPACKED_BYTES)
        throw new TooLarge("A workbook unpacks to at most 64 MB. Save the sheet as CSV UTF-8");
      return true;
    },
  });
}

/** Reports each element as it ends, without its prefix. saxes processes no DTD and no entity of a file's own. */
function walk(part: Uint8Array | undefined, onElement: OnElement): void {
  if (!part) throw new Error("A part is missing");
  const parser = new SaxesParser();
  const open: string[] = [];
  let text = "";
  parser.on("opentag", ({ name }) => {
    if (open.push(name.slice(name.indexOf(":") + 1)) > MAX_DEPTH) throw new Error("Nested too deeply");
    text = "";
  });
  parser.on("text", (more) => (text += more));
  parser.on("cdata", (more) => (text += more));
  parser.on("closetag", ({ attributes }) => onElement(open.pop()!, attributes, text, open.at(-1)));
  parser.write(new TextDecoder().decode(part)).close();
}

const unescaped = (text: string) =>
  text.replace(/_x([\dA-F]{4})_/g, (_all, hex: string) => String.fromCharCode(parseInt(hex, 16))).trim();

function stringsIn(part: Uint8Array): string[] {
  const strings: string[] = [];
  let runs = "";
  walk(part, (name, _attributes, text, parent) => {
    if (name === "t" && parent !== "rPh") runs += text;
    if (name !== "si") return;
    strings.push(unescaped(runs));
    runs = "";
  });
  return strings;
}

function formatsIn(part: Uint8Array): NumberFormat[] {
  const custom = new Map<string | undefined, NumberFormat>();
  const formats: NumberFormat[] = [];
  walk(part, (name, { numFmtId, formatCode }, _text, parent) => {
    if (name === "numFmt" && parent === "numFmts")
      custom.set(numFmtId, numberFormatOf(Number(numFmtId), formatCode));
    if (name === "xf" && parent === "cellXfs")
      formats.push(custom.get(numFmtId) ?? numberFormatOf(Number(numFmtId), undefined));
  });
  return formats;
}

const placeOf = (address: string) =>
  [...(/^[A-Z]{1,3}/.exec(address)?.[0] ?? "")].reduce(
    (sum, letter) => sum * 26 + letter.charCodeAt(0) - 64,
    0,
  ) - 1;

interface Shared {
  strings: string[];
  formats: NumberFormat[];
  isFrom1904: boolean;
  /** What the sheets still may hold, counting the empty cells between filled ones. */
  room: { rows: number; cells: number };
}

function cellOf(held: Attributes, { t: type = "n", s: style = "0" }: Attributes, shared: Shared) {
  // QuickBooks writes each amount as a formula, with zero as its result.
  const stored = type === "n" && /^-?\d+(\.\d+)?$/.test(held.f ?? "") ? held.f : held.v;
  if (type === "inlineStr") return { text: unescaped(held.t ?? "") };
  if (!stored) return { text: held.f && type !== "str" ? `=${held.f}` : "" };
  if (type === "s") return { text: shared.strings[Number(stored)] ?? "#REF!" };
  if (type === "b") return { text: stored === "1" ? "TRUE" : "FALSE" };
  if (type !== "n") return { text: unescaped(stored) };
  const format = shared.formats[Number(style)];
  const day = format?.isDate && dayOfSerial(Number(stored), shared.isFrom1904);
  if (day) return { text: day };
  return { text: numberText(Number(stored), format?.digits), isNumber: true, currency: format?.currency };
}

function rowsIn(part: Uint8Array | undefined, shared: Shared): SheetRow[] {
  const rows: SheetRow[] = [];
  let values: string[] = [];
  let numbers: SheetRow["numbers"];
  let held: Attributes = {};
  let place = -1;
  let row = 0;
  walk(part, (name, attributes, content, parent) => {
    if (name === "v" || name === "f") held[name] = content.trim();
    else if (name === "t" && parent !== "rPh") held.t = (held.t ?? "") + content;
    else if (name === "c") {
      place = attributes.r ? placeOf(attributes.r) : place + 1;
      const { text, isNumber, currency } = cellOf(held, attributes, shared);
      held = {};
      if (!text) return;
      if (place < 0 || place >= MAX_COLUMNS) throw new TooLarge("A sheet has at most 1,024 columns");
      values[place] = text;
      if (isNumber) (numbers ??= new Map()).set(place, currency);
    } else if (name === "row") {
      row = Number(attributes.r) || row + 1;
      if (values.length > 0) {
        rows.push({ row, values, numbers });
        if (--shared.room.rows < 0 || (shared.room.cells -= values.length) < 0)
          throw new TooLarge("A workbook has at most 200,000 rows and 5 million cells");
      }
      [values, numbers, place] = [[], undefined, -1];
    }
  });
  return rows;
}

function sheetsIn(parts: Record<string, Uint8Array>): Sheet[] {
  const related = new Map<string | undefined, string>();
  const room = { rows: MAX_ROWS, cells: 5_000_000 };
  const shared: Shared = { strings: [], formats: [], isFrom1904: false, room };
  walk(parts["xl/_rels/workbook.xml.rels"], (_name, { Id, Type = "", Target = "" }) => {
    const path = Target.startsWith("/") ? Target.slice(1) : `xl/${Target.replace(/^\.\//, "")}`;
    related.set(Type.endsWith("/worksheet") ? Id : Type.split("/").at(-1), path);
  });
  const [strings, styles] = ["sharedStrings", "styles"].map((type) => parts[related.get(type) ?? ""]);
  if (strings) shared.strings = stringsIn(strings);
  if (styles) shared.formats = formatsIn(styles);
  // By path, so that a part which is listed many times is read once.
  const names = new Map<string, string>();
  walk(parts["xl/workbook.xml"], (name, attributes) => {
    if (name === "workbookPr") shared.isFrom1904 ||= /^(1|true)$/.test(attributes.date1904 ?? "");
    if (name !== "sheet" || (attributes.state ?? "visible") !== "visible") return;
    const path = related.get(Object.entries(attributes).find(([key]) => key.endsWith(":id"))?.[1]);
    if (path) names.set(path, attributes.name ?? "");
  });
  return [...names].map(([path, name]) => {
    const rows = rowsIn(parts[path], shared);
    return { name, read: (onRow) => void rows.every((row) => onRow(row)) };
  });
}

/** The visible sheets of an .xlsx file. No formula is worked out. */
export function readWorkbook(file: Uint8Array): Sheet[] | ExplainedReason {
  try {
    const parts = unpack(file);
    if (parts["xl/workbook.xml"]) return sheetsIn(parts);
    const message =
      "This is a ZIP archive, but no Excel workbook. Unpack it, or save the sheet as .xlsx or CSV";
    return { code: "unknown_format", message };
  } catch (error) {
    if (error instanceof TooLarge) return { code: "too_large", message: error.message };
    const cause = (error as Error).message.slice(0, 80);
    return { code: "unknown_format", message: `This Excel workbook is damaged (${cause}). Save it again` };
  }
}
