/** What reconciliation can find. Each of these needs an owner, and a reason to close it. */
export const EXCEPTIONS = [
  "no_authority",
  "amount_differs",
  "account_differs",
  "debited_twice",
  "debited_after_failure",
  "debited_after_stop",
  "returned",
  "reversed",
  "rejected",
  "disputed",
  "missing",
  "name_close",
  "name_wrong",
] as const;

export const OUTCOMES = [
  ...EXCEPTIONS,
  "matched",
  "expected",
  "credit",
  "accepted",
  "name_match",
  "unverified",
] as const;

export type MatchOutcome = (typeof OUTCOMES)[number];

export const isException = (outcome: string | undefined) => EXCEPTIONS.some((name) => name === outcome);

export const CLOSING_REASONS = [
  "authorized_elsewhere",
  "bank_charge",
  "bank_error",
  "funds_recovered",
  "repaid",
  "reported_as_fraud",
  "written_off",
  "no_action_needed",
] as const;

export type ClosingReason = (typeof CLOSING_REASONS)[number];
