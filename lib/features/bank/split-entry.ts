import { checkAccount } from "../../formats/iso20022/written-account";
import type { Charge, Entry, EntryDetail } from "../../formats/statements/entry";
import { formatMoney, money } from "../../kernel/money/money";
import { isRefusal } from "../../kernel/refusal";
import { batchesCitedBy, idsCitedBy } from "./cited-ids";
import type { Known, Sent } from "./known-payments";

/** A share of an entry. An entry's parts add up to its amount, with those that go the other way taken off. */
export interface Part {
  amount: string;
  intent?: string | undefined;
  detail?: EntryDetail | undefined;
  /** A fee that the bank took with the payments. */
  isCharge?: true;
  /** It goes the other way, and the bank set it off against the rest. */
  isSetOff?: true;
  /** The file or payment group that it names without being its total, and that total. */
  batch?: string | undefined;
  batchTotal?: string;
}

export const totalOf = (amounts: string[]) => amounts.reduce((sum, amount) => sum + money(amount).minor, 0n);
const currencyOf = (amount: string) => amount.slice(-3);
export const less = (amount: string, minor: bigint) =>
  formatMoney({ minor: money(amount).minor - minor, currency: currencyOf(amount) });

const amountsOf = (some: { amount: string }[]) => some.map(({ amount }) => amount);
const awaitedAmong = (members: Sent[]) =>
  members.filter(({ hasFailed, isDebited }) => !hasFailed && !isDebited);

/** Our payments that make up one debit, whose own amounts it does not give. */
export function batchParts(amount: string, groups: Sent[][]): Part[] | undefined {
  // Banks debit a batch either net of the lines that they rejected, or whole and credit those back.
  const sets = [groups.flat(), ...groups];
  const booked = [
    ...sets.map(awaitedAmong),
    ...sets.map((members) => members.filter(({ hasFailed }) => !hasFailed)),
    ...sets,
  ].find(
    (some) =>
      some.length > 0 &&
      some.every((sent) => currencyOf(sent.amount) === currencyOf(amount)) &&
      totalOf(amountsOf(some)) === money(amount).minor,
  );
  return booked?.map((sent) => ({ amount: sent.amount, intent: sent.id }));
}

/** The fees that an amount may include, if they leave something of it. */
function feesIn(amount: string, charges: Charge[] = []): bigint {
  const own = charges.filter(
    (fee) => fee.isIncluded !== false && currencyOf(fee.amount) === currencyOf(amount),
  );
  const fees = totalOf(amountsOf(own));
  return fees < money(amount).minor ? fees : 0n;
}

const chargesOf = ({ charges, details }: Entry) =>
  charges ?? details.flatMap((detail) => detail.charges ?? []);

/** What a transaction's own amount is without its fees. Banks differ on whether they give it with or without. */
function netOf(
  gross: string,
  charges: Charge[] | undefined,
  detail: EntryDetail,
  sent: Sent | undefined,
): string {
  const net = less(gross, feesIn(gross, charges));
  if (net === detail.instructedAmount || net === sent?.amount) return net;
  const isNet = gross === detail.instructedAmount || gross === sent?.amount;
  return !isNet && charges?.some(({ isIncluded }) => isIncluded) ? net : gross;
}

/** Each transaction's share of the entry, or undefined when the details do not tell. */
function sharesOf(entry: Entry, details: EntryDetail[], cited: (Sent | undefined)[]): string[] | undefined {
  const { amount, direction } = entry;
  const fits = (share: string | undefined): share is string => currencyOf(share ?? "") === currencyOf(amount);
  if (details.length === 1) {
    const { amount: own } = details[0]!;
    if (fits(own) && money(own).minor > 0n && money(own).minor < money(amount).minor) return [own];
    const charges = direction === "DBIT" ? chargesOf(entry) : [];
    return [charges.length > 0 ? netOf(amount, charges, details[0]!, cited[0]) : amount];
  }
  const given = details.map((detail) => detail.amount ?? detail.instructedAmount);
  if (!given.every(fits) || totalOf(given) > money(amount).minor) return undefined;
  if (direction === "CRDT" || totalOf(given) < money(amount).minor) return given;
  return given.map((share, at) => netOf(share, details[at]!.charges, details[at]!, cited[at]));
}

/** Adds what the parts leave of the entry: its fees, and what the bank does not itemise. */
function withRest(entry: Entry, parts: Part[]): Part[] {
  const left = money(entry.amount).minor - totalOf(amountsOf(parts));
  if (left === 0n) return parts;
  const fees = entry.direction === "DBIT" ? feesIn(entry.amount, chargesOf(entry)) : 0n;
  const written = (minor: bigint) => formatMoney({ minor, currency: currencyOf(entry.amount) });
  if (fees === 0n || fees > left) return [...parts, { amount: written(left) }];
  const charge = { amount: written(fees), isCharge: true as const };
  return [...parts, charge, ...(left > fees ? [{ amount: written(left - fees) }] : [])];
}

const namesCreditor = ({ creditor }: EntryDetail) => !isRefusal(checkAccount(creditor.account));

/** A fee often cites the payment that it is for. Not every bank gives it a code that says what it is. */
function isFeeFor(
  { direction, code = "", amount }: Entry,
  detail: EntryDetail,
  sent: Sent,
  isOnly: boolean,
): boolean {
  if (detail.isCharge && (detail.direction ?? direction) === "DBIT")
    return detail.amount !== sent.amount && amount !== sent.amount;
  if (!isOnly || direction !== "DBIT" || /^(PMNT\/I...\/(?!OTHR)|NTRF)/.test(code) || namesCreditor(detail))
    return false;
  return (
    currencyOf(amount) === currencyOf(sent.amount) && money(amount).minor * 2n < money(sent.amount).minor
  );
}

const NO_DETAIL: EntryDetail = { debtor: { account: {} }, creditor: { account: {} }, isReturn: false };

/** What each transaction of an entry cites. The entry's own text speaks for its only one. */
export function citationsOf({ details, text, entryReference }: Entry): string[][] {
  return details.length > 1
    ? details.map((detail) => idsCitedBy(detail))
    : [idsCitedBy(details[0] ?? {}, text, entryReference)];
}

/** The parts of an entry that the bank booked net: of transactions in both directions, or of credits and their fees. */
function nettedParts(entry: Entry, parts: Part[]): Part[] | undefined {
  const isOpposite = ({ detail }: Part) => (detail?.direction ?? entry.direction) !== entry.direction;
  const [own, opposite] = [parts.filter((part) => !isOpposite(part)), parts.filter(isOpposite)];
  const fees = entry.direction === "CRDT" ? feesIn(entry.amount, chargesOf(entry)) : 0n;
  const over = totalOf(amountsOf(own)) - totalOf(amountsOf(opposite)) - money(entry.amount).minor;
  if (over === 0n ? opposite.length === 0 : over !== fees) return undefined;
  const fee = { amount: formatMoney({ ...money(entry.amount), minor: over }), isCharge: true as const };
  const setOff = over === 0n ? opposite : [...opposite, fee];
  return [...own, ...setOff.map((part) => ({ ...part, isSetOff: true as const }))];
}

/** Divides a booked entry into transactions, each with the intent that its references point to. */
export function splitEntry(entry: Entry, known: Known): Part[] {
  const { amount, direction } = entry;
  if (entry.isCharge && direction === "DBIT")
    return [{ amount, detail: { ...NO_DETAIL, reference: entry.text ?? entry.details[0]?.reference } }];
  const details = entry.details.length > 0 ? entry.details : [NO_DETAIL];
  const allCited = citationsOf(entry).map((ids) => [...new Set(ids)].flatMap((id) => known.withId(id) ?? []));
  const cited = allCited.map(([first], at) =>
    first && isFeeFor(entry, details[at]!, first, details.length === 1) ? undefined : first,
  );
  const partOf = (share: string, at: number): Part => ({
    amount: share,
    detail: details[at],
    intent: cited[at]?.id,
  });
  const given = details.map((detail) => detail.amount ?? "");
  const isItemised = details.length > 1 && given.every((share) => currencyOf(share) === currencyOf(amount));
  const netted = isItemised && nettedParts(entry, given.map(partOf));
  if (netted) return netted;
  // A text may list the ids of all that one debit pays.
  const isList = direction === "DBIT" && details.length === 1 && allCited[0]!.length > 1;
  const together = isList && batchParts(amount, [allCited[0]!]);
  if (together && together.length > 1) return together;
  const listed = [...new Map(cited.flatMap((sent) => (sent ? [[sent.id, sent]] : []))).values()];
  const shares = sharesOf(entry, details, cited);
  const itemised = () => (shares ? withRest(entry, shares.map(partOf)) : [{ amount }]);
  if (
    direction === "CRDT" ||
    (shares && details.length > 1 && (listed.length > 0 || details.some(namesCreditor)))
  )
    return itemised();

  const batches = batchesCitedBy(entry).filter((id) => known.sentUnder(id).length > 0);
  const ofGroups = batches.filter((id) => id.includes("-"));
  const named = (ofGroups.length > 0 ? ofGroups : batches).flatMap(known.sentUnder);
  const groups = !shares && listed.length > 0 ? [listed] : named;
  if (groups.length === 0) return itemised();
  const members = groups.flat();
  const net = less(amount, feesIn(amount, chargesOf(entry)));
  const booked = batchParts(amount, groups) ?? batchParts(net, groups);
  // The party to a whole batch is the bank's own control account, and no beneficiary.
  if (booked && booked.length > 1) return withRest(entry, booked);
  if (shares && listed.length > 0) return itemised();
  if (shares && details.some(namesCreditor)) {
    if (members.length === 1) cited[0] = members[0];
    return itemised();
  }
  if (booked) return withRest(entry, booked);
  if (members.length === 1) return [{ amount, intent: members[0]!.id }];
  const due = { minor: totalOf(amountsOf(awaitedAmong(members))), currency: currencyOf(members[0]!.amount) };
  return [{ amount, batch: batches[0], batchTotal: formatMoney(due) }];
}
