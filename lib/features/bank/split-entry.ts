import type { Entry, EntryDetail } from "../../formats/iso20022/entries";
import { formatMoney, money } from "../../kernel/money/money";

/** An intent whose token was spent, as far as dividing an entry needs it. */
interface Sent {
  id: string;
  amount: string;
  isDebited: boolean;
  hasFailed: boolean;
}

export interface Known {
  withId(id: string): Sent | undefined;
  /** Those sent from the entry's account under a message id or a payment group's id. */
  sentUnder(fileOrGroup: string): Sent[];
}

/** A share of an entry. An entry's parts add up to its amount. */
export interface Part {
  amount: string;
  intent?: string | undefined;
  detail?: EntryDetail | undefined;
  batchTotal?: string;
}

const totalOf = (amounts: string[]) => amounts.reduce((sum, amount) => sum + money(amount).minor, 0n);
const currencyOf = (amount: string) => amount.slice(-3);

/** The intent ids that a transaction cites. Some banks raise the case, or move the id into the text. */
export function idsCitedBy({ endToEndId, instructionId, reference }: Partial<EntryDetail>): string[] {
  const text = [endToEndId, instructionId, reference].join(" ").toLowerCase();
  return text.match(/\b[0-9a-f]{32}\b/g)?.slice(0, 4) ?? [];
}

/** The ids of the files and payment groups that an entry may book as a whole. */
export function batchesCitedBy({ batches, details }: Entry): string[] {
  const cited = [...batches, ...details.filter((detail) => idsCitedBy(detail).length === 0)];
  return [...new Set(cited.flatMap(({ groupId, messageId }) => (groupId ?? messageId)?.toLowerCase() ?? []))];
}

/** One debit for several of our payments, whose own amounts it does not give. */
function batchParts({ amount }: Entry, members: Sent[]): Part[] {
  const { minor, currency } = money(amount);
  const standing = members.filter(({ hasFailed }) => !hasFailed);
  const awaited = standing.filter(({ isDebited }) => !isDebited);
  const amountsOf = (some: Sent[]) => some.map((sent) => sent.amount);
  // Banks debit a batch either net of the lines that they rejected, or whole and credit those back.
  const booked = [awaited, standing, members].find(
    (some) =>
      some.every((sent) => currencyOf(sent.amount) === currency) && totalOf(amountsOf(some)) === minor,
  );
  if (booked?.length) return booked.map((sent) => ({ amount: sent.amount, intent: sent.id }));
  if (members.length === 1) return [{ amount, intent: members[0]!.id }];
  const due = { minor: totalOf(amountsOf(awaited)), currency: currencyOf(members[0]!.amount) };
  return [{ amount, batchTotal: formatMoney(due) }];
}

/** Each transaction's share of the entry, or undefined when the details do not tell. */
function sharesOf({ amount, details }: Entry): string[] | undefined {
  if (details.length === 1) return [amount];
  const shares = details.map((detail) => detail.amount ?? detail.instructedAmount ?? "");
  const isUsable = shares.length > 0 && shares.every((share) => currencyOf(share) === currencyOf(amount));
  return isUsable && totalOf(shares) <= money(amount).minor ? shares : undefined;
}

/** Divides a booked entry into transactions, each with the intent that its references point to. */
export function splitEntry(entry: Entry, known: Known): Part[] {
  const { amount, details, direction } = entry;
  const cited = details.map((detail) => idsCitedBy(detail).flatMap((id) => known.withId(id) ?? [])[0]);
  const listed = cited.filter((sent) => sent !== undefined);
  const named = direction === "DBIT" ? batchesCitedBy(entry).flatMap((id) => known.sentUnder(id)) : [];
  const shares = sharesOf(entry);
  const isItemised = listed.length > 0 || details.some(({ creditor }) => creditor.name);

  if (direction === "DBIT" && !(shares && isItemised)) {
    const members = listed.length > 0 ? listed : named;
    if (members.length > 0)
      return batchParts(entry, [...new Map(members.map((sent) => [sent.id, sent])).values()]);
  }
  if (!shares) return [{ amount }];
  const dependencies = details.map((detail, at) => ({ amount: shares[at]!, detail, intent: cited[at]?.id }));
  const rest = { ...money(amount), minor: money(amount).minor - totalOf(shares) };
  return rest.minor > 0n ? [...dependencies, { amount: formatMoney(rest) }] : dependencies;
}
