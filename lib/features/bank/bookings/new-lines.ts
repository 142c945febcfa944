import { rowsByKey } from "../../../adapters/store/look-ups";
import { bulk } from "../../../adapters/store/bulk";
import type { Gateway } from "../../../engine/gateway";
import { bookingIn, bookingKey, type LoggedBooking } from "../../../kernel/bank/booking";
import type { Tagger } from "../../../kernel/crypto/tag";
import { money } from "../../../kernel/money/money";
import { loadMemos } from "../executions";
import { CHARGE_CODE, isRecall, numbered, type SealedLine, type Transaction } from "../seal-lines";
import { less, totalOf } from "../split-entry";
import type { Placement } from "./known-bookings";
import { itemOf } from "./marks";
import type { Placing } from "./place-entries";

/** An entry's transactions without those that count under other bookings. */
function ownOf(tag: Tagger, lines: Transaction[], elsewhere: Placement["elsewhere"]): Transaction[] {
  if (!elsewhere) return lines;
  const amountsOf = (some: Transaction[]) => some.map(({ line }) => line.amount);
  let owed = totalOf(elsewhere.map(({ amount }) => amount));
  if (owed >= totalOf(amountsOf(lines))) return [];
  const wanted = new Map<string, number>();
  const keyOf = ({ amount, id, party }: ReturnType<typeof itemOf>) => `${amount} ${id ?? party}`;
  for (const item of elsewhere) wanted.set(keyOf(item), (wanted.get(keyOf(item)) ?? 0) + 1);
  const own = lines.filter((one) => {
    const key = keyOf(itemOf(tag, one));
    if (!wanted.get(key)) return true;
    wanted.set(key, wanted.get(key)! - 1);
    owed -= money(one.line.amount).minor;
    return false;
  });
  // What could not be told by its id is in the part that the bank does not itemise.
  const { line, text } = own.at(-1)!;
  if (owed <= 0n || line.intent || owed > money(line.amount).minor) return own;
  const rest =
    owed < money(line.amount).minor ? [{ line: { ...line, amount: less(line.amount, owed) }, text }] : [];
  return [...own.slice(0, -1), ...rest];
}

/** Those of the transactions that the booking's own lines do not already show. */
async function beyondLogged(
  { store, id: realm }: Gateway,
  booking: string,
  parts: number,
  lines: Transaction[],
) {
  const ids = Array.from({ length: parts - 1 }, (_, part) => `${booking}-${part}`);
  const column = { table: "BankLine", key: "id", value: "amount" };
  const logged = new Map<string, number>();
  for (const { value } of await rowsByKey(bulk(store, store.db), realm, column, ids))
    logged.set(value, (logged.get(value) ?? 0) + 1);
  return lines.filter(({ line: { amount } }) => {
    const count = logged.get(amount) ?? 0;
    logged.set(amount, count - 1);
    return count <= 0;
  });
}

/** Whether a transaction says more than the line that has stood for it so far. */
function addsTo({ rest, named }: LoggedBooking, { line, text }: Transaction): boolean {
  if (line.intent) return true;
  return (
    !named && Boolean(line.counterparty ?? (line.amount !== rest && (text.name ?? line.code === CHARGE_CODE)))
  );
}

/** Lines that take the place of a total, or of part of it. Their ids are the same in every file that gives them. */
export function asDetails(tag: Tagger, seed: string, detailOf: string, lines: Transaction[]): SealedLine[] {
  const seen = new Map<string, number>();
  return lines.map(({ line, text }) => {
    const key = [seed, line.amount, line.intent ?? line.counterparty ?? text.name].join();
    seen.set(key, (seen.get(key) ?? 0) + 1);
    return numbered(tag(`${key} ${seen.get(key)}`), [{ line: { ...line, detailOf }, text }])[0]!;
  });
}

/** What entries add to the log: all of a new booking, and the details of one that it holds as a total. */
export async function newLinesOf(gateway: Gateway, placings: Placing[], entries: Transaction[][]) {
  const { tag } = await gateway.sealer();
  const earlier = placings.flatMap(({ booking, within, isKnown }) => within ?? (isKnown ? booking : []));
  const history = await loadMemos(gateway, earlier.map(bookingKey));
  const lines: SealedLine[][] = [];
  for (const [position, { booking, within, elsewhere, isKnown, addsRecall, marks }] of placings.entries()) {
    const own = ownOf(tag, entries[position]!, elsewhere);
    const total = within ?? booking;
    const logged = (within ?? isKnown) ? bookingIn(history, total) : undefined;
    if (!within && (!logged || logged.seen < logged.parts)) lines.push(numbered(booking, own));
    else if (logged?.rest) {
      const fresh = within ? own : await beyondLogged(gateway, total, logged.parts, own);
      const goesAlong = ({ line }: Transaction) => line.direction === logged.direction;
      const adds = (one: Transaction) => addsTo(logged, one) || (addsRecall && isRecall(one));
      // What was set off goes first, since the others come to more than the total.
      const setOff = marks.direction === logged.direction ? fresh.filter((one) => !goesAlong(one)) : [];
      const details = [...setOff, ...fresh.filter((one) => goesAlong(one) && adds(one))];
      lines.push(asDetails(tag, booking, `${total}-${logged.parts - 1}`, details));
    }
  }
  return lines.flat();
}
