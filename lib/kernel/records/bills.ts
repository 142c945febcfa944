import type { History } from "../history";
import { formatMoney, money, type Money } from "../money/money";
import { memoOf, type Bill, type Citation, type NumberMemo } from "../references/citations";
import { MAX_NUMBERS } from "../references/numbers";
import { sharePrefix, type SealedNumber } from "../references/sealed-number";

const minorIn = (currency: string, amount: string) => {
  const value = money(amount);
  return value.currency === currency ? value.minor : 0n;
};

/** The payments that count against a bill, whether they came before or after it was imported. */
export const paymentsOf = ({ citations }: NumberMemo, bill: Bill) =>
  citations.filter(
    (citation) =>
      citation.stage !== "turnedDown" &&
      (citation.bill ? citation.bill === bill.tag : sharePrefix(citation, bill)),
  );

const sumOf = (currency: string, payments: Citation[]) =>
  payments.reduce((sum, { amount }) => sum + minorIn(currency, amount), 0n);

/**
 * What the ledger lists, less the payments that it has not seen. Also what waiting payments would take of that,
 * and how much less would remain if it has not seen those that are unclear.
 */
export function balanceOf(memo: NumberMemo, bill: Bill, except?: string) {
  const { currency, minor } = money(bill.listed);
  const payments = paymentsOf(memo, bill).filter(({ intent }) => intent !== except);
  const total = (counts: (payment: Citation) => unknown) => sumOf(currency, payments.filter(counts));
  const at = (stage: Citation["stage"]) => total((payment) => !payment.isSeen && payment.stage === stage);
  const left = bill.isClosed ? 0n : minor - at("committed");
  return {
    remaining: { currency, minor: left > 0n ? left : 0n },
    waitingMinor: at("waiting"),
    unclearMinor: total(({ isUnclear }) => isUnclear),
  };
}

/** The bills that a number names. Among several, those that it spells most closely. */
function billsNamed({ bills = [] }: NumberMemo, number: SealedNumber): Bill[] {
  const named = bills.filter((bill) => sharePrefix(bill, number));
  const samePrefix = named.filter(({ prefix }) => prefix === number.prefix);
  const same = samePrefix.filter(({ exact }) => exact === number.exact);
  return [same, samePrefix, named].find((some) => some.length > 0) ?? [];
}

/** What one payment takes of one bill. */
export interface Share {
  number: SealedNumber;
  bill: Bill;
  minor: bigint;
  /** Before this payment. */
  remaining: Money;
  waitingMinor: bigint;
  unclearMinor: bigint;
}

export interface Shares {
  shares: Share[];
  /** What no bill covers. */
  excessMinor: bigint;
  /** Some number names no bill. */
  hasUnknown: boolean;
}

/** Pays off the bills that the numbers name, in their order. */
export function sharesOf(
  history: Pick<History, "get">,
  intent: string,
  numbers: SealedNumber[],
  { currency, minor: wholeMinor }: Money,
): Shares {
  const shares: Share[] = [];
  let [excessMinor, hasUnknown] = [wholeMinor, false];
  for (const number of numbers) {
    const memo = memoOf(history, number);
    const bills = billsNamed(memo, number);
    hasUnknown ||= bills.length === 0;
    for (const bill of bills) {
      if (shares.length === MAX_NUMBERS || shares.some((share) => share.bill === bill)) continue;
      const balance = balanceOf(memo, bill, intent);
      const dueMinor = balance.remaining.currency === currency ? balance.remaining.minor : 0n;
      const minor = excessMinor < dueMinor ? excessMinor : dueMinor;
      excessMinor -= minor;
      shares.push({ number, bill, minor, ...balance });
    }
  }
  return { shares, excessMinor, hasUnknown };
}

/** What a decision relied on, as its entry holds it. */
export interface BillFinding {
  tag: string;
  remaining: string;
  /** What the intent pays of it. */
  share: string;
  importedBy?: string[] | undefined;
}

export const billFindingsOf = ({ shares }: Shares): BillFinding[] | undefined =>
  shares.length === 0
    ? undefined
    : shares.map(({ bill: { tag, importedBy }, minor, remaining }) => ({
        tag,
        remaining: formatMoney(remaining),
        share: formatMoney({ ...remaining, minor }),
        importedBy: importedBy.length > 0 ? importedBy : undefined,
      }));

/** The payments that make up a change in a bill's amount: one of just that size, or else the first that fit. */
function accountingFor(changeMinor: bigint, currency: string, payments: Citation[]): Citation[] {
  const exact = payments.find(({ amount }) => minorIn(currency, amount) === changeMinor);
  let left = changeMinor;
  return exact
    ? [exact]
    : payments.filter(({ amount }) => {
        const minor = minorIn(currency, amount);
        if (minor === 0n || minor > left) return false;
        left -= minor;
        return true;
      });
}

/** The payments that a change in a bill's amount bears on, and what the ledger has then seen of them. */
function sightingOf(fallMinor: bigint, currency: string, payments: Citation[]) {
  const among = (counts: (payment: Citation) => unknown) =>
    accountingFor(fallMinor, currency, payments.filter(counts));
  if (fallMinor < 0n) {
    const changed = accountingFor(-fallMinor, currency, payments.filter(({ isSeen }) => isSeen).reverse());
    return { changed, isSeen: undefined, isUnclear: undefined };
  }
  const unseen = among(({ isSeen }) => !isSeen);
  const exact = [unseen, among(({ isSeen, isUnclear }) => !isSeen || isUnclear)].find(
    (some) => sumOf(currency, some) === fallMinor,
  );
  return { changed: exact ?? unseen, isSeen: true as const, isUnclear: exact ? undefined : (true as const) };
}

/**
 * Takes in a bill as an import lists it. The ledger has seen the payments that account for a fall in its amount,
 * which is measured from `total` the first time. A rise, as from an older export, undoes that.
 */
export function withBill(memo: NumberMemo, bill: Bill, total: string | undefined): NumberMemo {
  const { bills = [], citations } = memo;
  const known = bills.find(({ tag }) => tag === bill.tag);
  const { currency, minor } = money(bill.listed);
  const fallMinor = minorIn(currency, known?.listed ?? total ?? bill.listed) - minor;
  const payments = paymentsOf(memo, bill).filter(({ stage }) => stage === "committed");
  const { changed, ...sighting } = sightingOf(fallMinor, currency, payments);
  const listed = { ...bill, importedBy: [...new Set([...(known?.importedBy ?? []), ...bill.importedBy])] };
  return {
    bills: known ? bills.map((each) => (each === known ? listed : each)) : [...bills, listed],
    citations: citations.map((citation) =>
      changed.includes(citation) ? { ...citation, bill: bill.tag, ...sighting } : citation,
    ),
  };
}
