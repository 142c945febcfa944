import { decimalsOf, parseMoney } from "../../kernel/money/money";
import { isRefusal } from "../../kernel/refusal";

export type DecimalMark = "." | ",";

export interface WrittenAmount {
  isNegative: boolean;
  /** Digits and the separators between them. */
  figure: string;
  /** A currency's code or sign. */
  unit: string | undefined;
  /** Absent if the figure does not show which it is. */
  mark: DecimalMark | undefined;
}

const UNIT = /[A-Z]{0,2}\p{Sc}|[a-z]{3}|kr\.?|zł|kč|fr\./iu;
const GROUPED = /^(\d+|[1-9]\d{0,2}(_\d{3})+|[1-9]\d?(_\d\d)+_\d{3})$/;
const SIGNS: Record<string, string> = {
  "€": "EUR",
  EURO: "EUR",
  "US DOLLAR": "USD",
  "£": "GBP",
  "₹": "INR",
  US$: "USD",
  ZŁ: "PLN",
  KČ: "CZK",
};
const SHARED_SIGNS: Record<string, RegExp> = {
  $: /D$|^(MXN|ARS|CLP|COP|UYU|DOP|BRL)$/,
  "£": /P$/,
  "¥": /^(JPY|CNY)$/,
  KR: /^(SEK|NOK|DKK|ISK)$/,
  FR: /^CHF$/,
};

function markOf(figure: string): DecimalMark | undefined {
  const marks = figure.match(/[.,]/g) as DecimalMark[] | null;
  const last = marks?.at(-1);
  if (!marks || /^[1-9]\d{0,2}[.,]\d{3}$/.test(figure)) return undefined;
  return marks.length > 1 && marks[0] === last ? (last === "." ? "," : ".") : last;
}

/** `1.60050E+03` in full. Without digits down to the hundredths, a spreadsheet may have rounded it. */
function withoutExponent(text: string): string {
  const [, sign, first, fraction = "", power] = /^(-?)(\d)[.,](\d+)e\+?(\d\d?)$/i.exec(text) ?? [];
  if (!power || fraction.length < Number(power) + 2) return text;
  return `${sign}${first}${fraction.slice(0, Number(power))}${text.includes(",") ? "," : "."}${fraction.slice(Number(power))}`;
}

/** Takes apart `-€1,250.50`, `(1.250,50)`, `1'250.50- CHF` and their like. A dash alone is zero. */
export function writtenAmount(cell: string): WrittenAmount | undefined {
  if (cell.length > 60) return undefined;
  const text = withoutExponent(cell.normalize("NFKC"));
  const unit = UNIT.exec(text)?.[0];
  const rest = text
    .replace(unit ?? "", "|")
    .replace(/[−–—]/g, "-")
    .replace(/(?<=\d)\|(?=\d)/, "?")
    .replace("|", "")
    .trim()
    .replace(/(?<=\d[.,])--?$/, "00")
    .replace(/^-$/, "0");
  const [, before, figure, after] = /^([-+(]?)\s*(\d[\d\s.,'’]*?|[.,]\d+)\s*([-)]?)$/.exec(rest) ?? [];
  if (!figure || !["", "+", "-", "()"].includes(before! + after!)) return undefined;
  const isNegative = /[-(]/.test(before! + after!);
  return { isNegative, figure, unit: unit?.toUpperCase().replace(".", ""), mark: markOf(figure) };
}

/** The currency that a code or a sign names by itself. `$` names none. */
export const currencyNamedBy = (unit: string): string | undefined =>
  decimalsOf(unit) === undefined ? SIGNS[unit] : unit;

export const canMean = (unit: string, currency: string) =>
  currencyNamedBy(unit) === currency ||
  (unit !== "US$" && SHARED_SIGNS[unit.replace(/^[A-Z]+\$$/, "$$")]?.test(currency) === true);

/** The amount in minor units, or what is wrong with it. `marks` are the decimal marks that the file shows. */
export function minorOf(written: WrittenAmount, currency: string, marks: Set<DecimalMark>): bigint | string {
  const { figure, isNegative } = written;
  const decimals = decimalsOf(currency)!;
  const isUnsure = !written.mark && /[.,]/.test(figure);
  if (isUnsure && (marks.size > 1 || (marks.size === 0 && figure.includes(decimals === 3 ? "," : "."))))
    return "could be read a thousand times too large or small. Write every amount with its decimals, in one way";
  const [whole = "", fraction = "", ...more] = figure.split(written.mark ?? [...marks][0] ?? ".");
  const groups = whole.replace(/\D/g, "_") || "0";
  if (more.length > 0 || /\D/.test(fraction) || !GROUPED.test(groups)) return "is not a number";
  // Beside 400.00, the zeros of 1.000 may be anything but spare decimals.
  const kept = isUnsure ? fraction : fraction.replace(/0+$/, "");
  const amount = parseMoney(`${BigInt(groups.replaceAll("_", ""))}${kept && "."}${kept} ${currency}`);
  if (isRefusal(amount)) return `cannot be read. ${amount.message}`;
  return isNegative ? -amount.minor : amount.minor;
}
