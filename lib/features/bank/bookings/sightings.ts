import { setImmediate } from "node:timers/promises";
import type { Gateway } from "../../../engine/gateway";
import { addDays } from "../../../kernel/calendar/day";
import { accountKey } from "../../../kernel/catalogue/bank-account";
import { groupBy } from "../../../kernel/group-by";
import { formatMoney } from "../../../kernel/money/money";
import type { LineText } from "../line-text";
import type { Transaction } from "../seal-lines";
import { totalOf } from "../split-entry";
import { KnownBookings } from "./known-bookings";
import { marksOfLines, type Report } from "./marks";
import { DAYS_APART, placeEntries, type Placing } from "./place-entries";

const SIGHTINGS_PER_ROW = 2000;
const LINES_PER_QUERY = 5000;

/** A report's entries on one account. */
export interface Sighted {
  report: Report;
  entries: Placing[];
}

/** The days' bookings as the log has them, for days that were imported before sightings were kept. */
async function loggedOn(gateway: Gateway, account: string, day: string): Promise<Sighted> {
  const { tag } = await gateway.sealer();
  const where = { realm: gateway.id, account, day, outcome: { not: "missing" } };
  const lines: (Transaction & { booking: string })[] = [];
  for (let after = -1n, more = true; more; await setImmediate()) {
    const rows = await gateway.store.db.bankLine.findMany({
      where: { ...where, sequence: { gt: after } },
      orderBy: { sequence: "asc" },
      take: LINES_PER_QUERY,
    });
    for (const { id, direction, amount, intent, text: written } of rows) {
      const text = JSON.parse(written) as LineText;
      const counterparty = text.account && tag(accountKey(text.account));
      const line = {
        day,
        amount,
        direction: direction as "CRDT" | "DBIT",
        intent: intent ?? undefined,
        counterparty,
      };
      // A line without a bank's text is about an intent, and is no booking.
      if (/-\d+$/.test(id)) lines.push({ booking: id.slice(0, 32), line, text });
    }
    [after, more] = [rows.at(-1)?.sequence ?? after, rows.length === LINES_PER_QUERY];
  }
  const entries = [...groupBy(lines, ({ booking }) => booking)].map(([booking, parts]) => {
    const amounts = parts.map(({ line }) => line.amount);
    const amount = formatMoney({ minor: totalOf(amounts), currency: amounts[0]!.slice(-3) });
    return { booking, marks: marksOfLines(tag, amount, parts) };
  });
  return { report: { kind: "logged" }, entries };
}

async function learn(known: KnownBookings, { report, entries }: Sighted): Promise<void> {
  for (const [position, entry] of entries.entries()) {
    known.add(entry, { marks: entry.marks, report });
    if (position % SIGHTINGS_PER_ROW === SIGHTINGS_PER_ROW - 1) await setImmediate();
  }
}

/** Reads what is known of these days. `unsaved` is what had to be taken from the log. */
async function knownWithin(gateway: Gateway, account: string, from: string, to: string) {
  const { db } = gateway.store;
  const where = { realm: gateway.id, account, day: { gte: from, lte: to } };
  const known = new KnownBookings();
  const keys = await db.bankSightings.findMany({
    where,
    select: { sequence: true },
    orderBy: { sequence: "asc" },
  });
  for (const { sequence } of keys) {
    const { content } = await db.bankSightings.findFirstOrThrow({
      where: { realm: gateway.id, account, sequence },
    });
    await learn(known, JSON.parse(content) as Sighted);
  }
  const unsaved: Sighted[] = [];
  for (const { day } of await db.bankLine.groupBy({ by: ["day"], where }))
    if (!known.byDay.has(day)) unsaved.push(await loggedOn(gateway, account, day));
  for (const sighted of unsaved) await learn(known, sighted);
  return { known, unsaved };
}

async function rowsOf(reports: Sighted[]) {
  const rows: [day: string, content: string][] = [];
  for (const { report, entries } of reports) {
    for (const [day, ofDay] of groupBy(entries, ({ marks }) => marks.day)) {
      for (let start = 0; start < ofDay.length; start += SIGHTINGS_PER_ROW) {
        rows.push([day, JSON.stringify({ report, entries: ofDay.slice(start, start + SIGHTINGS_PER_ROW) })]);
        await setImmediate();
      }
    }
  }
  return rows;
}

/**
 * Gives each entry of an account's reports its booking, and keeps that for the files to come. It is kept before any
 * line is logged, so an import that is interrupted, or that races with another, arrives at the same bookings.
 */
export async function placeReports(gateway: Gateway, account: string, reports: Sighted[]): Promise<void> {
  const { store, id: realm } = gateway;
  const days = [...new Set(reports.flatMap(({ entries }) => entries.map(({ marks }) => marks.day)))].sort();
  if (days.length === 0) return;
  const ownIds = reports.map(({ entries }) => entries.map(({ booking }) => booking));
  for (;;) {
    const { _max: last } = await store.db.bankSightings.aggregate({
      where: { realm, account },
      _max: { sequence: true },
    });
    const next = Number(last.sequence ?? -1) + 1;
    const [from, to] = [addDays(days[0]!, -DAYS_APART), addDays(days.at(-1)!, DAYS_APART)];
    const { known, unsaved } = await knownWithin(gateway, account, from, to);
    for (const [position, sighted] of reports.entries()) {
      await placeEntries(known, sighted.report, sighted.entries);
      if (position < reports.length - 1) await learn(known, sighted);
    }
    const rows = await rowsOf([...unsaved, ...reports]);
    const isSaved = await store.commit(async (sql) => {
      await sql.lock(`sightings ${realm} ${account}`);
      const rivals = await sql.query(
        `SELECT "day" FROM (VALUES ?) AS wanted CROSS JOIN "BankSightings"
         WHERE "realm" = column1 AND "account" = column2 AND "sequence" = CAST(column3 AS BIGINT)`,
        [[realm, account, next]],
      );
      if (rivals.length > 0) return false;
      sql.send(
        `INSERT INTO "BankSightings" ("realm", "account", "sequence", "day", "content") VALUES ?`,
        rows.map((row, position) => [realm, account, next + position, ...row]),
      );
      return true;
    });
    if (isSaved) return;
    for (const [position, { entries }] of reports.entries())
      entries.forEach(({ marks }, at) => (entries[at] = { marks, booking: ownIds[position]![at]! }));
  }
}
