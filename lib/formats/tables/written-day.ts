import { z } from "zod";
import { plainWords } from "./header";
import { dayOfSerial } from "./workbook-cell";

export const DATE_ORDERS = ["day-first", "month-first"] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

/** What a date means under each order. It lacks those under which it is no date. */
export type Readings = Partial<Record<DateOrder, string>>;

const daySchema = z.iso.date();
const TIME = /(?:T|,? +)\d\d?:\d\d(?::\d\d(?:\.\d+)?)? ?(?:[ap]m|Z|UTC|[+-]\d\d:?\d\d)?$/i;

/** How each month's name begins in English, German, French, Dutch, Spanish and Italian. */
const MONTHS =
  "jan|ene|gen fe[bv] ma?r|maer a[pvb]r ma[yig]|mei jun|juin|giu jul|juil|lug aug|aou|ago se[pt] o[ckt]t nov de[cz]|dic"
    .split(" ")
    .map((starts) => new RegExp(`^(${starts})`));

function dayOf(year: string, month: string | number, day: string): string | undefined {
  const text = `${year.padStart(4, "20")}-${String(month).padStart(2, "0")}-${day.padStart(2, "0")}`;
  return /^(19|2\d)/.test(text) ? daySchema.safeParse(text).data : undefined;
}

function plainDayOf(text: string): string | undefined {
  let parts = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$/.exec(text) ?? /^(\d{4})(\d\d)(\d\d)$/.exec(text);
  if (parts) return dayOf(parts[1]!, parts[2]!, parts[3]!);
  // Dots always put the day first.
  if ((parts = /^(\d\d?)\. ?(\d\d?)\. ?(\d{4}|\d\d)$/.exec(text)))
    return dayOf(parts[3]!, parts[2]!, parts[1]!);
  // A spreadsheet's count of days, from 2009 to 2064, in a cell that has lost its format.
  if (/^[45]\d{4}(\.\d+)?$/.test(text)) return dayOfSerial(Number(text));
  const words = text.replace(/^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? |(?<=\d)(st|nd|rd|th)\b/gi, "");
  const { day, name, year } =
    (
      /^(?<day>\d\d?)[-./ ]*(?<name>\p{L}{3,10})[-.,/ ]*(?<year>\d{4}|\d\d)$/u.exec(words) ??
      /^(?<name>\p{L}{3,10})[-./ ]+(?<day>\d\d?)[-,/ ]+(?<year>\d{4}|\d\d)$/u.exec(words)
    )?.groups ?? {};
  return name && dayOf(year!, MONTHS.findIndex((month) => month.test(plainWords(name))) + 1, day!);
}

export function readingsOf(written: string): Readings {
  const text = written.slice(0, 60).replace(/\s/g, " ").replace(TIME, "");
  // 27-01-13 is left unread, since its year may be at either end.
  const parts = /^(\d\d?)\/(\d\d?)\/(\d{4}|\d\d)$/.exec(text) ?? /^(\d\d?)-(\d\d?)-(\d{4})$/.exec(text);
  if (parts) {
    const [, first = "", second = "", year = ""] = parts;
    return { "day-first": dayOf(year, second, first), "month-first": dayOf(year, first, second) };
  }
  const day = plainDayOf(text);
  return { "day-first": day, "month-first": day };
}

/** The orders under which all of a file's dates are dates. What is none under either says nothing. */
export function ordersFitting(dates: Iterable<string>): DateOrder[] {
  const all = [...new Set(dates)].map(readingsOf).filter((readings) => Object.values(readings).some(Boolean));
  return DATE_ORDERS.filter((order) => all.every((readings) => readings[order]));
}

/** The one day that a date can be, or what is wrong with it. */
export function dayUnder(orders: DateOrder[], written: string): string | { fault: string } {
  const readings = readingsOf(written);
  const [day, other] = new Set(orders.map((order) => readings[order]));
  const either = Object.values(readings);
  if (!either.some(Boolean)) return { fault: "is not a date. Write it as 2027-03-31 or 31.03.2027" };
  if (orders.length === 0)
    return either[0] === either[1]
      ? either[0]!
      : { fault: "is among dates of which some put the day first and some the month" };
  if (other)
    return {
      fault: `may be ${day} or ${other}, and no other date shows which. Say whether the day or the month comes first (--dates)`,
    };
  return day ?? { fault: `is not a date if dates are ${orders[0]}` };
}
