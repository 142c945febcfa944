// ECMA-376 part 1: 18.8.30 and 18.8.31 give the number formats, and 18.17.4 the dates.

const DAY_MS = 86_400_000;
const LAST_SERIAL = 2_957_003;

export interface NumberFormat {
  isDate: boolean;
  /** How many digits a format such as `000000` fills up to. */
  digits: number;
  currency: string | undefined;
}

/** `code` is absent for a built-in format, whose currency sign is that of whoever opens the file. */
export function numberFormatOf(id: number, code: string | undefined): NumberFormat {
  const shown = (code ?? "").slice(0, 255).replace(/[_*]./g, "");
  const isBuiltInDate = (id >= 14 && id <= 17) || id === 22 || (id >= 27 && id <= 31);
  const literals = [...shown.matchAll(/\[\$([^\]-]*)[^\]]*\]|"([^"]*)"|\\(.)|\[[^\]]*\]|(\p{Sc})/gu)];
  const literal = literals.map((parts) => parts.slice(1).join("")).join("");
  return {
    isDate: code === undefined ? isBuiltInDate : /[dy]/i.test(shown.replace(/"[^"]*"|\[[^\]]*\]|\\./g, "")),
    digits: /^0+$/.test(shown) ? shown.length : 0,
    currency: /[A-Z]{3}|[A-Z]{0,2}\p{Sc}/u.exec(literal)?.[0],
  };
}

/** The day that a spreadsheet's count of days stands for. */
export function dayOfSerial(serial: number, isFrom1904 = false): string | undefined {
  if (!(serial >= 61 && serial <= LAST_SERIAL)) return undefined;
  const start = isFrom1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30);
  return new Date(start + Math.floor(serial) * DAY_MS).toISOString().slice(0, 10);
}

/** A stored number without the noise of binary fractions. Beyond 15 digits a spreadsheet has lost some. */
export function numberText(value: number, digits = 0): string {
  if (!(Math.abs(value) < 1e15)) return value.toExponential(5);
  const text = String(Number(Number(value.toPrecision(15)).toFixed(7)));
  return /^\d+$/.test(text) ? text.padStart(digits, "0") : text;
}
