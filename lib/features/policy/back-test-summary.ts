import { formatMoney, type Money } from "../../kernel/money/money";
import type { CaseOutcome } from "../../kernel/policy/cases";

export const ROWS_EACH_WAY = 50;

export interface PolicyAnswer {
  outcome: CaseOutcome;
  burdens: string[];
}

/** A past intent that draft rules decide differently from those in force. */
export interface Difference {
  intent: string;
  time: number;
  agent: string;
  operation: string;
  payee: string | undefined;
  amount: string | undefined;
  /** It was held for something that no rule can lift, such as an unattended limit. */
  heldAnyway: boolean;
  before: PolicyAnswer;
  after: PolicyAnswer;
}

export interface Differences {
  count: number;
  /** Their value in each currency. */
  totals: string[];
  /** The latest of them. */
  rows: Difference[];
}

export interface BackTest {
  /** Intents that were looked at, and those of them that reached the rules. */
  read: number;
  tested: number;
  /** When the earliest tested intent was proposed. */
  from: number | undefined;
  looser: Differences;
  stricter: Differences;
}

export function totalsOf(amounts: Money[]): string[] {
  const totals = new Map<string, bigint>();
  for (const { currency, minor } of amounts) totals.set(currency, (totals.get(currency) ?? 0n) + minor);
  return [...totals].map(([currency, minor]) => formatMoney({ currency, minor }));
}

/** A sum may pass the largest amount that `money` reads. */
function readTotal(total: string): Money {
  const [decimal, currency] = total.split(" ") as [string, string];
  return { currency, minor: BigInt(decimal.replace(".", "")) };
}

const joinDifferences = (later: Differences, earlier: Differences): Differences => ({
  count: later.count + earlier.count,
  totals: totalsOf([...later.totals, ...earlier.totals].map(readTotal)),
  rows: [...later.rows, ...earlier.rows].slice(0, ROWS_EACH_WAY),
});

/** One result from those of two neighbouring stretches of history. */
export function joinBackTests(later: BackTest, earlier: BackTest): BackTest {
  return {
    read: later.read + earlier.read,
    tested: later.tested + earlier.tested,
    from: earlier.from ?? later.from,
    looser: joinDifferences(later.looser, earlier.looser),
    stricter: joinDifferences(later.stricter, earlier.stricter),
  };
}

/** How many intents one run goes back. Another run goes on from there. */
export const RUN_INTENTS = 100_000;
