import { formatMoney, type Money } from "../../kernel/money/money";
import type { CaseOutcome } from "../../kernel/policy/cases";

export const ROWS_EACH_WAY = 50;

export interface PolicyAnswer {
  outcome: CaseOutcome;
  burdens: string[];
}

/** A past intent that a draft decides differently from the rules and limits in force. */
export interface Difference {
  intent: string;
  time: number;
  agent: string;
  operation: string;
  payee: string | undefined;
  amount: string | undefined;
  before: PolicyAnswer;
  after: PolicyAnswer;
}

export interface Tally {
  count: number;
  /** Their value in each currency. */
  totals: string[];
}

/** Intents that move the same way, and those of them that people rejected at the time. */
export interface Shifted extends Tally {
  rejected: Tally;
}

/** No longer held, newly held, no longer denied and newly denied. */
export const SHIFTS = ["freed", "held", "admitted", "denied"] as const;
export type Shift = (typeof SHIFTS)[number];

export const eachShift = (make: (shift: Shift) => Shifted) =>
  Object.fromEntries(SHIFTS.map((shift) => [shift, make(shift)])) as Record<Shift, Shifted>;

export interface Differences extends Tally {
  /** The latest of them. */
  rows: Difference[];
}

export interface BackTest {
  /** Intents that were looked at, and those of them that reached the limits. */
  read: number;
  tested: number;
  /** When the earliest tested intent was proposed. */
  from: number | undefined;
  looser: Differences;
  stricter: Differences;
  shifts: Record<Shift, Shifted>;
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

const joinTallies = (earlier: Tally, later: Tally): Tally => ({
  count: earlier.count + later.count,
  totals: totalsOf([...earlier.totals, ...later.totals].map(readTotal)),
});

const joinDifferences = (earlier: Differences, later: Differences): Differences => ({
  ...joinTallies(earlier, later),
  rows: [...later.rows, ...earlier.rows].slice(0, ROWS_EACH_WAY),
});

/** One result from those of two neighbouring stretches of history. */
export function joinBackTests(earlier: BackTest, later: BackTest): BackTest {
  return {
    read: earlier.read + later.read,
    tested: earlier.tested + later.tested,
    from: earlier.from ?? later.from,
    looser: joinDifferences(earlier.looser, later.looser),
    stricter: joinDifferences(earlier.stricter, later.stricter),
    shifts: eachShift((shift) => ({
      ...joinTallies(earlier.shifts[shift], later.shifts[shift]),
      rejected: joinTallies(earlier.shifts[shift].rejected, later.shifts[shift].rejected),
    })),
  };
}

/** How many intents a run goes back, unless it is asked to go further. */
export const RUN_INTENTS = 100_000;
export const MAX_RUN_INTENTS = 1_000_000;
