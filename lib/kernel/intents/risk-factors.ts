import type { NameCheck } from "../policy/contract";

/** The logged facts behind a score. Nothing that the agent writes in its business case is among them. */
export interface RiskFacts {
  minor: bigint;
  euroCents: bigint;
  /** The most that the agent's grant allows in one action. */
  capMinor: bigint | undefined;
  /** How full the fullest window of the agent's grant already is. Only version 1 reads it. */
  usedPercent: number;
  payee:
    | {
        payments: number;
        largestMinor: bigint;
        medianMinor: bigint;
        /** A person rejected a payment to it in the last 30 days. */
        rejected: boolean;
        /** Smaller payments to the payee within a day that, with this one, pass the unattended cap. */
        split: boolean;
        detailsChanged: boolean;
        detailsAgeDays: number;
        foreign: boolean;
        nameCheck: NameCheck;
      }
    | undefined;
  /** How it stands to its bills or its bank record. Undefined where there is none that it could name. */
  record: "covered" | "exceeded" | "doubtful" | "missing" | undefined;
  duplicate: boolean;
  resubmitted: boolean;
  /** The agent's, in the last hour. */
  denials: number;
  outsideText: boolean;
  probation: boolean;
}

/** The points that a factor adds at full strength by default, and how strongly it applies, from 0 to 100. */
export type Factor = readonly [weight: number, strength: (facts: RiskFacts) => number];

export const RECENT_DAYS = 30;

export const when = (condition: boolean | undefined) => (condition ? 100 : 0);
export const percentOf = (part: bigint, whole: bigint) =>
  part <= 0n ? 0 : part >= whole ? 100 : Number((part * 100n) / whole);
export const hasNewDetails = ({ payee }: RiskFacts) =>
  payee?.detailsChanged && payee.detailsAgeDays < RECENT_DAYS;

/** Full at twice the largest earlier payment, and at most half for the median alone. */
function unusualness({ minor, payee }: RiskFacts): number {
  if (!payee?.largestMinor) return 0;
  const { largestMinor, medianMinor } = payee;
  const overMedian = medianMinor ? percentOf(minor - 2n * medianMinor, 3n * medianMinor) >> 1 : 0;
  return Math.max(percentOf(minor - largestMinor, largestMinor), overMedian);
}

/** A bill for the amount goes some way to explain it. */
const unlessBilled = (strength: Factor[1]) => (facts: RiskFacts) =>
  strength(facts) >> (facts.record === "covered" ? 1 : 0);

export const NAME_CHECK_PERCENT = { match: 0, close_match: 50, no_match: 100, not_possible: 0 };

export const FACTORS = {
  over_limit: [60, ({ minor, capMinor }) => when(capMinor !== undefined && minor > capMinor)],
  large_amount: [20, unlessBilled(({ euroCents }) => percentOf(euroCents - 1_000_000n, 9_000_000n))],
  amount_vs_history: [35, unlessBilled(unusualness)],
  new_payee: [10, ({ payee }) => when(payee?.payments === 0)],
  changed_details: [40, (facts) => when(hasNewDetails(facts))],
  name_check: [40, ({ payee }) => (payee ? NAME_CHECK_PERCENT[payee.nameCheck] : 0)],
  country: [
    10,
    (facts) => when(facts.payee?.foreign && (facts.payee.payments === 0 || hasNewDetails(facts))),
  ],
  record_mismatch: [35, ({ record }) => when(record === "exceeded" || record === "doubtful")],
  no_record: [10, ({ record }) => when(record === "missing")],
  duplicate: [35, ({ duplicate }) => when(duplicate)],
  resubmitted: [45, ({ resubmitted }) => when(resubmitted)],
  earlier_refusals: [20, ({ payee, denials }) => (payee?.rejected ? 100 : Math.min(75, denials * 25))],
  split_payments: [20, ({ payee }) => when(payee?.split)],
  outside_text: [15, ({ outsideText }) => when(outsideText)],
} satisfies Record<string, Factor>;
