import type { History } from "../history";
import { formatMoney, type Money } from "../money/money";
import { sharesOf } from "../records/bills";
import { isRepeatOf, memoOf, noteMemo, type Citation } from "./citations";
import type { SealedNumber } from "./sealed-number";

/** A number that every reference mentions, such as a customer's, would otherwise list every payment. */
const MAX_MENTIONS = 8;

interface Citing extends Pick<Citation, "intent" | "agent"> {
  numbers: SealedNumber[];
  exposure: Money;
}

/** Notes under each of a payment's numbers how far it has come. With no stage, it has come to nothing. */
export function cite(
  history: History,
  { intent, agent, numbers, exposure }: Citing,
  stage: Citation["stage"] | undefined,
): void {
  const { shares, excessMinor } = sharesOf(history, intent, numbers, exposure);
  for (const number of numbers) {
    const { citations, bills } = memoOf(history, number);
    const isFirstOfCore = numbers.find(({ core }) => core === number.core) === number;
    const isReplaced = (earlier: Citation) =>
      earlier.intent === intent
        ? isFirstOfCore
        : earlier.stage === "turnedDown" && stage === "committed" && isRepeatOf(number, earlier);
    const kept = citations.filter((earlier) => !isReplaced(earlier));
    const { prefix, mention } = number;
    const add = (bill: string | undefined, minor: bigint) => {
      const amount = formatMoney({ currency: exposure.currency, minor });
      if (stage) kept.push({ agent, amount, bill, intent, mention, prefix, stage });
    };
    const own = shares.filter((share) => share.number === number);
    // The last bill takes the excess, so that a late fee which the ledger adds afterwards is not due again.
    for (const share of own) add(share.bill.tag, share.minor + (share === shares.at(-1) ? excessMinor : 0n));
    const mentions = kept.filter(
      (earlier) => earlier.mention && earlier.prefix === prefix && earlier.stage === stage,
    );
    const isTaken = shares.some((share) => share.number.core === number.core);
    if (own.length === 0 && (!mention || mentions.length < MAX_MENTIONS))
      add(undefined, isTaken ? 0n : excessMinor);
    if (kept.length > 0 || citations.length > 0) noteMemo(history, number, { bills, citations: kept });
  }
}
