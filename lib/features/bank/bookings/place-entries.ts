import { setImmediate } from "node:timers/promises";
import { addDays } from "../../../kernel/calendar/day";
import { groupBy } from "../../../kernel/group-by";
import { money } from "../../../kernel/money/money";
import { totalOf } from "../split-entry";
import { KnownBookings, MAX_COMPARED, type Booking, type Placement, type Strength } from "./known-bookings";
import type { Marks, Report } from "./marks";
import { itemsOf, mayBeSame } from "./same-booking";

/** A notification before a long weekend can be this far from its statement. */
export const DAYS_APART = 4;
const ENTRIES_PER_TURN = 5000;

/** An entry on its way to a booking. At first `booking` is an id of its own, for the case that it is new. */
export interface Placing extends Placement {
  marks: Marks;
  /** An earlier report told of the booking. */
  isKnown?: boolean;
  /** The first did not say that it takes a credit back, as this entry does. */
  addsRecall?: true | undefined;
}

const daysAround = (day: string) =>
  Array.from({ length: 2 * DAYS_APART }, (_, step) => addDays(day, (step % 2 ? 1 : -1) * (1 + (step >> 1))));

const isOpen = ({ isKnown, within, elsewhere }: Placing) => !isKnown && !within && !elsewhere;
const firstOf = ({ sightings }: Booking) => sightings[0]!.marks;
const isTotal = ({ id, party, items }: Marks) => !id && !party && !items?.length;

/** An upload stands for the bank's own word on a recall only if it said the same, or one person could hide a recall. */
function wouldHide(report: Report, recalls: string[] | undefined, { sightings }: Booking): boolean {
  const first = sightings[0]!;
  if (!recalls || report.isUploaded || !first.report.isUploaded) return false;
  const told = new Set(first.marks.recalls);
  return recalls.some((recall) => !told.has(recall));
}

/**
 * One kind of report may give as a total what another gives as several entries. They belong together if they share
 * the bank's reference, or if the total is a batch's and is just what is left over of that day.
 */
function partsOfTotal<Part>(total: Marks, rest: Part[], marksOf: (part: Part) => Marks): Part[] {
  const own = rest.filter((part) => {
    const { direction, amount } = marksOf(part);
    return direction === total.direction && amount.slice(-3) === total.amount.slice(-3);
  });
  const sumOf = (parts: Part[]) => totalOf(parts.map((part) => marksOf(part).amount));
  const sharing = own.filter((part) => total.reference && marksOf(part).reference === total.reference);
  if (sharing.length > 0) return sumOf(sharing) <= money(total.amount).minor ? sharing : [];
  return total.isBatch && own.length > 1 && sumOf(own) === money(total.amount).minor ? own : [];
}

function placeTotals(
  known: KnownBookings,
  report: Report,
  open: Placing[],
  isFree: (one: Booking) => boolean,
) {
  for (const [day, entries] of groupBy(open, ({ marks }) => marks.day)) {
    const left = (known.byDay.get(day) ?? []).filter(
      (booking) => isFree(booking) && booking.sightings.every((seen) => seen.report.kind !== report.kind),
    );
    const unseen = () => left.filter(({ regroupedBy }) => !regroupedBy?.has(report.kind));
    const references = (marks: Marks[]) => new Set(marks.map(({ reference }) => reference ?? "none"));
    const mayBeTotal = (marks: Marks, shared: Set<string>) =>
      isTotal(marks) && (marks.isBatch || shared.has(marks.reference ?? ""));
    const [own, others] = [references(entries.map(({ marks }) => marks)), references(left.map(firstOf))];
    for (const total of left.filter((one) => mayBeTotal(firstOf(one), own)).slice(0, MAX_COMPARED)) {
      const candidates = entries.filter((one) => isOpen(one) && !wouldHide(report, one.marks.recalls, total));
      const parts = partsOfTotal(firstOf(total), candidates, ({ marks }) => marks);
      for (const part of parts) known.regroup(Object.assign(part, { within: total.booking }), report);
    }
    for (const total of entries
      .filter((one) => isOpen(one) && mayBeTotal(one.marks, others))
      .slice(0, MAX_COMPARED)) {
      const candidates = unseen().filter((one) => !wouldHide(report, total.marks.recalls, one));
      const parts = partsOfTotal(total.marks, candidates, firstOf);
      if (parts.length === 0) continue;
      total.elsewhere = parts.map((part) => ({ booking: part.booking, amount: firstOf(part).amount }));
      known.regroup(total, report);
    }
  }
}

/**
 * Finds which of a report's entries are bookings that are already known. Each booking is taken by at most one entry,
 * so two equal debits stay two, and the best evidence goes first, so a bare entry takes none that another describes.
 */
export async function placeEntries(known: KnownBookings, report: Report, entries: Placing[]): Promise<void> {
  if (known.byId.size === 0) return;
  const taken = new Set<Booking>();
  const counted = new Map<string, number>();
  const starts = new Map<Booking[], number>();
  const around = new Map<string, string[]>();

  function take(entry: Placing, booking: Booking | undefined) {
    if (!booking || taken.has(booking)) return;
    taken.add(booking);
    if (booking.sightings.every((seen) => seen.report.kind !== report.kind))
      KnownBookings.count(entry.marks, counted);
    Object.assign(entry, {
      booking: booking.booking,
      within: booking.within,
      elsewhere: booking.elsewhere,
      isKnown: true,
      addsRecall: (entry.marks.recalls && !firstOf(booking).recalls) || undefined,
    });
  }

  function fitting({ marks }: Placing, day: string, strength: Strength): Booking | undefined {
    const alike = known.alike(marks, day, strength);
    if (!alike) return undefined;
    let start = starts.get(alike) ?? 0;
    while (taken.has(alike[start]!)) start++;
    starts.set(alike, start);
    return alike
      .slice(start, start + MAX_COMPARED)
      .find(
        (booking) =>
          !taken.has(booking) &&
          !booking.regroupedBy?.has(report.kind) &&
          !wouldHide(report, marks.recalls, booking) &&
          booking.sightings.every((seen) => mayBeSame({ marks, report }, seen)),
      );
  }

  const sameDay = (strength: Strength) => (entry: Placing) =>
    take(entry, fitting(entry, entry.marks.day, strength));
  const nearDays = (strength: Strength) => (entry: Placing) => {
    const { day } = entry.marks;
    if (!around.has(day))
      around.set(
        day,
        daysAround(day).filter((near) => known.byDay.has(near)),
      );
    for (const near of around.get(day)!) if (!entry.isKnown) take(entry, fitting(entry, near, strength));
  };

  function regrouped(entry: Placing) {
    const elsewhere = itemsOf(entry.marks).flatMap((item) => {
      const booking = known.holderOf(entry.marks, item, report.kind, counted);
      const recalls = entry.marks.recalls?.filter((recall) => recall.startsWith(`${item.amount} `));
      if (!booking || wouldHide(report, recalls, known.byId.get(booking)!)) return [];
      return { amount: item.amount, id: item.id, party: item.party, booking };
    });
    if (elsewhere.length > 0) known.regroup(Object.assign(entry, { elsewhere }), report);
  }

  for (const step of [
    (entry: Placing) => take(entry, known.byId.get(entry.booking)),
    ...(["all", "reference", "id", "party", "batch"] as const).map(sameDay),
    regrouped,
    nearDays("reference"),
    sameDay("amount"),
    ...(["id", "party", "batch"] as const).map(nearDays),
  ]) {
    for (const [position, entry] of entries.entries()) {
      if (isOpen(entry)) step(entry);
      if (position % ENTRIES_PER_TURN === ENTRIES_PER_TURN - 1) await setImmediate();
    }
  }
  placeTotals(known, report, entries.filter(isOpen), (booking) => !taken.has(booking));
}
