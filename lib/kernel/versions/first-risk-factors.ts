import { hasNewDetails, percentOf, when, type Factor } from "../intents/risk-factors";

export const FIRST_NAME_CHECK_PERCENT = { match: 0, close_match: 50, no_match: 100, not_possible: 25 };

/** The risk score of version 1, by which its entries are decided again. */
export const FIRST_FACTORS = {
  amount_vs_grant: [20, ({ minor, capMinor }) => (capMinor ? percentOf(minor, capMinor) : 0)],
  amount_vs_history: [
    20,
    ({ minor, payee }) =>
      payee?.largestMinor ? percentOf(minor - payee.largestMinor, 2n * payee.largestMinor) : 0,
  ],
  new_payee: [15, ({ payee }) => when(payee?.payments === 0)],
  changed_details: [40, (facts) => when(hasNewDetails(facts))],
  name_check: [40, ({ payee }) => (payee ? FIRST_NAME_CHECK_PERCENT[payee.nameCheck] : 0)],
  duplicate: [35, ({ duplicate }) => when(duplicate)],
  split_payments: [20, ({ payee }) => when(payee?.split)],
  spending_speed: [10, ({ usedPercent }) => Math.max(0, Math.min(100, (usedPercent - 50) * 2))],
  country: [10, ({ payee }) => when(payee?.foreign)],
  outside_text: [15, ({ outsideText }) => when(outsideText)],
  new_model: [10, ({ probation }) => when(probation)],
} satisfies Record<string, Factor>;
