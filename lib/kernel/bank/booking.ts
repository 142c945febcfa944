import type { History, HistoryValue } from "../history";
import { formatMoney, money } from "../money/money";
import { exceptionKey, type MatchResult } from "./bank-file";
import type { BankLine } from "./bank-line";

/** What history keeps of a booking. */
export interface LoggedBooking {
  parts: number;
  seen: number;
  /** What its last line still stands for, if a later file may give the transactions behind it. Since version 2. */
  rest?: string | undefined;
  direction?: string;
  /** That line has a counterparty, or an expected debit covers it. */
  named?: 1 | undefined;
  expected?: 1 | undefined;
}

export const bookingKey = (booking: string) => `booking ${booking}`;

export const bookingIn = (history: History, booking: string) =>
  history.get(bookingKey(booking)) as LoggedBooking | undefined;

const noteBooking = (history: History, booking: string, logged: LoggedBooking) =>
  history.set(bookingKey(booking), logged as unknown as HistoryValue);

const bookingOf = (line: string) => line.slice(0, 32);

export const bookingReads = ({ booking, detailOf }: BankLine) =>
  detailOf
    ? [bookingKey(booking), bookingKey(bookingOf(detailOf)), exceptionKey(detailOf)]
    : [bookingKey(booking)];

/** Counts the line off its booking. False if an earlier file reported it, however that file divided it. */
export function isNew(line: BankLine, history: History): boolean {
  const { parts = line.parts, seen = 0 } = bookingIn(history, line.booking) ?? {};
  if (parts !== line.parts || seen !== line.part) return false;
  noteBooking(history, line.booking, { parts, seen: line.part + 1 });
  return true;
}

/** A line can give way to its details only if it has changed nothing about any intent or credit. */
export function noteIfTotal(line: BankLine, { rule }: MatchResult, history: History): void {
  const { booking, part, parts, direction, amount, intent, counterparty, reverses, isReturn } = line;
  const isOfCredit = direction === "CRDT" ? !isReturn : isReturn;
  if (part + 1 < parts || intent || reverses || (counterparty && isOfCredit)) return;
  const [named, expected] = [counterparty ? 1 : undefined, rule ? 1 : undefined] as const;
  noteBooking(history, booking, { parts, seen: parts, rest: amount, direction, named, expected });
}

/**
 * Takes a transaction off the total that has stood for it, and gives what remains of that. Undefined if the
 * transaction must not count: details never come to more than the bank booked. One that goes the other way was set
 * off against the others, and so leaves more to explain.
 */
export function takeFromTotal(line: BankLine, detailOf: string, history: History): string | undefined {
  const booking = bookingOf(detailOf);
  const total = bookingIn(history, booking);
  if (!total?.rest || detailOf !== `${booking}-${total.parts - 1}`) return undefined;
  const [whole, part] = [money(total.rest), money(line.amount)];
  const isSetOff = total.direction !== line.direction;
  const minor = whole.minor + (isSetOff ? part.minor : -part.minor);
  if (whole.currency !== part.currency || minor < 0n) return undefined;
  const exception = history.get(exceptionKey(detailOf));
  // What a rule or a person has accounted for is not raised again.
  if ((total.expected ?? exception?.closed) && !line.intent && !line.reverses && !isSetOff) return undefined;
  if (!isNew(line, history)) return undefined;
  const rest = formatMoney({ ...whole, minor });
  noteBooking(history, booking, { ...total, rest: minor > 0n ? rest : undefined });
  if (exception && minor === 0n) history.set(exceptionKey(detailOf), { closed: 1 });
  return rest;
}
