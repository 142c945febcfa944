import { executionIn, executionKey } from "../bank/executions";
import type { History } from "../history";
import { money } from "../money/money";

export const recordKey = (account: string, id: string) => `record ${account} ${id}`;

export const lookedUpKey = (tag: string) => `record ${tag}`;

/** What has been authorized against a bank record, or one that is looked up. */
export const usedMinorOf = (history: Pick<History, "get">, key: string) =>
  BigInt(history.get(key)?.usedMinor ?? 0);

/** The history that `remainingMinorOf` reads for these records. */
export const recordReads = (account: string, ids: string[]) =>
  ids.flatMap((id) => [recordKey(account, id), executionKey(id)]);

/**
 * How much can still be paid against the last of some records, each of which led to the next.
 * A refund or repair that failed is owed only as far as the
 * records before it still are: the payer may have recalled the credit, or the bank paid the original after
 * all. What one of them is then overdrawn by comes off whatever is unpaid further down the line.
 */
export function remainingMinorOf(history: History, account: string, records: string[]): bigint {
  let unpaid = 0n;
  const bounds = records.toReversed().map((id) => {
    const owed = executionIn(history, id)?.owed;
    return (unpaid += (owed ? money(owed).minor : 0n) - usedMinorOf(history, recordKey(account, id)));
  });
  return bounds.reduce((least, bound) => (bound < least ? bound : least));
}
