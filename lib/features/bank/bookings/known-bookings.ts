import type { Item, Marks, Report } from "./marks";
import { differ, isForeignDebit, itemsOf, type Sighting } from "./same-booking";

/** Which booking an entry is. The first entry to tell of a booking fixes the rest. */
export interface Placement {
  booking: string;
  /** It is one transaction of that booking, which another kind of report gave as a total. */
  within?: string | undefined;
  /** Its transactions that count under other bookings, since another kind of report gave them one by one. */
  elsewhere?: (Item & { booking: string })[] | undefined;
}

export interface Booking extends Placement {
  sightings: Sighting[];
  /** The kinds of report that have told of it in another grouping. */
  regroupedBy?: Set<string>;
}

/** No more look-alikes than this are compared with an entry, or a day of equal amounts would take quadratic time. */
export const MAX_COMPARED = 200;

export const MARKS_BY_STRENGTH = {
  all: ({ reference, id, party, name, text }: Marks) => [reference, id, party, name, text].join(),
  reference: ({ reference }: Marks) => reference,
  id: ({ id }: Marks) => id,
  party: ({ party }: Marks) => party,
  batch: ({ isBatch }: Marks) => isBatch && "",
  amount: () => "",
};

export type Strength = keyof typeof MARKS_BY_STRENGTH;

export function push<T>(lists: Map<string, T[]>, key: string, value: T): void {
  if (!lists.get(key)?.push(value)) lists.set(key, [value]);
}

const itemKey = ({ day, direction }: Marks, { amount, id, party }: Item) =>
  [day, direction, amount, id ?? party].join();

type Payee = Pick<Marks, "party" | "name">;

/** Two strangers may choose the same id, and then their accounts or else their names tell them apart. */
const payeeOf = (marks: Marks, { party }: Item): Payee => ({
  party,
  name: isForeignDebit(marks) ? marks.name : undefined,
});
const mayBeOne = (one: Payee, other: Payee) =>
  one.party && other.party ? one.party === other.party : !differ(one.name, other.name);

/** The bookings of one account on some days, found by their marks. */
export class KnownBookings {
  readonly byId = new Map<string, Booking>();
  readonly byDay = new Map<string, Booking[]>();
  private readonly byAmount = new Map<string, Booking[]>();
  private readonly indexes = new Map<string, Map<string, Booking[]>>();
  private readonly items = new Map<string, { kind: string; booking: string; payee: Payee }[]>();

  add({ booking: id, within, elsewhere }: Placement, sighting: Sighting): void {
    const { marks, report } = sighting;
    const booking = this.byId.get(id) ?? { booking: id, within, elsewhere, sightings: [] };
    if (booking.sightings.push(sighting) === 1) {
      this.byId.set(id, booking);
      push(this.byDay, marks.day, booking);
      this.regroup({ booking: id, within, elsewhere }, report);
    }
    const key = `${marks.day} ${marks.direction} ${marks.amount}`;
    push(this.byAmount, key, booking);
    this.indexes.delete(key);
    for (const item of itemsOf(marks))
      push(this.items, itemKey(marks, item), { kind: report.kind, booking: id, payee: payeeOf(marks, item) });
  }

  regroup({ within, elsewhere = [] }: Placement, { kind }: Report): void {
    for (const id of [within, ...elsewhere.map(({ booking }) => booking)]) {
      const other = this.byId.get(id ?? "");
      if (other) (other.regroupedBy ??= new Set()).add(kind);
    }
  }

  /** The bookings of a day that have an entry's direction, amount and that one of its marks. */
  alike(marks: Marks, day: string, strength: Strength): Booking[] | undefined {
    const key = `${day} ${marks.direction} ${marks.amount}`;
    const bookings = this.byAmount.get(key);
    const wanted = bookings && MARKS_BY_STRENGTH[strength](marks);
    if (wanted === undefined) return undefined;
    const index = this.indexes.get(key) ?? new Map<string, Booking[]>();
    if (!index.has(strength)) {
      this.indexes.set(key, index.set(strength, []));
      for (const booking of new Set(bookings))
        for (const mark of new Set(booking.sightings.map((seen) => MARKS_BY_STRENGTH[strength](seen.marks))))
          if (mark !== undefined) push(index, `${strength} ${mark}`, booking);
    }
    return index.get(`${strength} ${wanted}`);
  }

  /**
   * The booking under which another kind of report has given this transaction, if it has given it more often than
   * this kind has. `counted` holds how often the present report has so far.
   */
  holderOf(marks: Marks, item: Item, kind: string, counted: Map<string, number>): string | undefined {
    const key = itemKey(marks, item);
    const byKind = new Map<string, string[]>();
    for (const seen of this.items.get(key)?.slice(0, MAX_COMPARED) ?? [])
      if (mayBeOne(seen.payee, payeeOf(marks, item))) push(byKind, seen.kind, seen.booking);
    const before = counted.get(key) ?? 0;
    counted.set(key, before + 1);
    const own = new Set(byKind.get(kind)).size + before;
    byKind.delete(kind);
    return [...byKind.values()].map((bookings) => [...new Set(bookings)][own]).find(Boolean);
  }

  /** Counts the transactions of an entry that is the same booking as another kind's. */
  static count(marks: Marks, counted: Map<string, number>): void {
    for (const item of itemsOf(marks))
      counted.set(itemKey(marks, item), (counted.get(itemKey(marks, item)) ?? 0) + 1);
  }
}
