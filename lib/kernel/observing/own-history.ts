import type { History, HistoryValue } from "../history";
import type { KeyTally, RecordTally } from "../intents/tallies";
import type { PayeeTally } from "../payees/payee-tally";
import { withBill } from "../records/bills";
import type { NumberMemo } from "../references/citations";
import type { Observation } from "./state";

// An observed agent reads the realm's history together with its own, and writes only its own.

const ownKey = ({ agent, index }: Observation, key: string) => `observed ${agent} ${index} ${key}`;

export const withOwnKeys = (observation: Observation, keys: string[]) =>
  keys.flatMap((key) => [key, ownKey(observation, key)]);

const sum = (left: string, right: string) => String(BigInt(left) + BigInt(right));

/** The agent's own payments, against the bills as the ledger lists them now. An import may have seen some of them. */
function ownPayments(real: NumberMemo | undefined, own: NumberMemo | undefined): NumberMemo {
  const bills = real?.bills;
  const seen = (bills ?? []).reduce(
    (memo, bill) => withBill(memo, bill, undefined),
    own ?? { citations: [] },
  );
  return { bills, citations: seen.citations };
}

/** How the two halves of a figure add up, by the first word of its key. */
const ADD = {
  key: (real: KeyTally, own: KeyTally): KeyTally => ({
    committed: real.committed + own.committed,
    first: real.live > 0 ? real.first : own.first,
    live: real.live + own.live,
  }),
  payee: (real: PayeeTally, own: PayeeTally): PayeeTally => ({
    ...(real.daySince > own.daySince ? real : own),
    largestMinor: (BigInt(real.largestMinor) > BigInt(own.largestMinor) ? real : own).largestMinor,
    latest: [real.latest, own.latest].filter(Boolean).join(" ") || undefined,
    rejectedAt: real.rejectedAt,
    payments: real.payments + own.payments,
  }),
  record: (real: RecordTally, own: RecordTally): RecordTally => ({
    usedMinor: sum(real.usedMinor, own.usedMinor),
  }),
  number: (real: NumberMemo, own: NumberMemo): NumberMemo => ({
    bills: real.bills,
    citations: [...real.citations, ...ownPayments(real, own).citations],
  }),
} as unknown as Record<string, (real: HistoryValue, own: HistoryValue) => HistoryValue>;

const kindOf = (key: string) => key.slice(0, key.indexOf(" "));

/** What the checks read. */
export function combinedHistory(history: History, observation: Observation): History {
  return {
    get(key) {
      const [real, own] = [history.get(key), history.get(ownKey(observation, key))];
      // Like the meters in memory, those of keys count only what was observed.
      if (kindOf(key) === "meter") return own;
      const add = ADD[kindOf(key)];
      return real && own && add ? add(real, own) : (own ?? real);
    },
    set: (key, memo) => history.set(ownKey(observation, key), memo),
  };
}

/** What an observed action is counted in. */
export function ownHistory(history: History, observation: Observation): History {
  return {
    get(key) {
      const own = history.get(ownKey(observation, key));
      if (kindOf(key) !== "number") return own;
      const halves = [history.get(key), own] as unknown as [NumberMemo, NumberMemo];
      return ownPayments(...halves) as unknown as HistoryValue;
    },
    set: (key, memo) => history.set(ownKey(observation, key), memo),
  };
}
