import { z } from "zod";
import type { NameCheck } from "../policy/contract";

/** The logged facts behind a score. Nothing that the agent writes in its business case is among them. */
export interface RiskFacts {
  minor: bigint;
  /** The most that the agent's grant allows in one action. */
  capMinor: bigint | undefined;
  /** How full the fullest window of the agent's grant already is. */
  usedPercent: number;
  payee:
    | {
        payments: number;
        largestMinor: bigint;
        /** Smaller payments to the payee within a day that, with this one, pass the unattended cap. */
        split: boolean;
        detailsChanged: boolean;
        detailsAgeDays: number;
        foreign: boolean;
        nameCheck: NameCheck;
      }
    | undefined;
  duplicate: boolean;
  outsideText: boolean;
  probation: boolean;
}

const RECENT_DAYS = 30;
const NAME_CHECK_PERCENT = { match: 0, close_match: 50, no_match: 100, not_possible: 25 };

const when = (condition: boolean | undefined) => (condition ? 100 : 0);
const percentOf = (part: bigint, whole: bigint) => (part >= whole ? 100 : Number((part * 100n) / whole));

/** How strongly each factor applies, from 0 to 100. */
const FACTORS = {
  amount_vs_grant: ({ minor, capMinor }) => (capMinor ? percentOf(minor, capMinor) : 0),
  // Full strength at three times the largest earlier payment.
  amount_vs_history: ({ minor, payee }) =>
    payee && payee.largestMinor > 0n && minor > payee.largestMinor
      ? percentOf(minor - payee.largestMinor, 2n * payee.largestMinor)
      : 0,
  new_payee: ({ payee }) => when(payee?.payments === 0),
  changed_details: ({ payee }) => when(payee?.detailsChanged && payee.detailsAgeDays < RECENT_DAYS),
  name_check: ({ payee }) => (payee ? NAME_CHECK_PERCENT[payee.nameCheck] : 0),
  duplicate: ({ duplicate }) => when(duplicate),
  split_payments: ({ payee }) => when(payee?.split),
  spending_speed: ({ usedPercent }) => Math.max(0, Math.min(100, (usedPercent - 50) * 2)),
  country: ({ payee }) => when(payee?.foreign),
  outside_text: ({ outsideText }) => when(outsideText),
  new_model: ({ probation }) => when(probation),
} satisfies Record<string, (facts: RiskFacts) => number>;

export type RiskFactor = keyof typeof FACTORS;
const FACTOR_NAMES = Object.keys(FACTORS) as RiskFactor[];
const SORTED_NAMES = FACTOR_NAMES.toSorted();

/** The points that each factor adds at full strength. They are published with the policy. */
export const weightsSchema = z.record(z.enum(FACTOR_NAMES), z.int().min(0).max(100));
export type Weights = z.infer<typeof weightsSchema>;

export const DEFAULT_WEIGHTS: Weights = {
  amount_vs_grant: 20,
  amount_vs_history: 20,
  new_payee: 15,
  changed_details: 40,
  name_check: 40,
  duplicate: 35,
  split_payments: 20,
  spending_speed: 10,
  country: 10,
  outside_text: 15,
  new_model: 10,
};

/** A ranking from 0 to 100, not a probability. Factors that add nothing are left out. */
export interface Risk {
  score: number;
  factors: Partial<Record<RiskFactor, number>>;
}

/** The same score after a new answer from the name check. */
export function withNameCheck(risk: Risk, nameCheck: NameCheck, weights: Weights): Risk {
  const points = Math.floor((weights.name_check * NAME_CHECK_PERCENT[nameCheck]) / 100);
  const kept = Object.entries({ ...risk.factors, name_check: points }).filter(([, added]) => added > 0);
  const score = kept.reduce((sum, [, added]) => sum + added, 0);
  return { score: Math.min(100, score), factors: Object.fromEntries(kept) };
}

export function scoreRisk(facts: RiskFacts, weights: Weights): Risk {
  const factors: Risk["factors"] = {};
  let score = 0;
  for (const name of SORTED_NAMES) {
    const points = Math.floor((weights[name] * FACTORS[name](facts)) / 100);
    if (points > 0) score += factors[name] = points;
  }
  return { factors, score: Math.min(100, score) };
}
