import type { RiskFactor } from "@/lib/kernel/intents/risk-score";

const HOLDS = new Map([
  ["within_authority", "Nothing held it"],
  ["approved", "Approved with its plan"],
  ["unattended_limit", "Unattended limit"],
  ["budget_needs_rate", "Waits for a rate"],
  ["duplicate", "Duplicate"],
  ["resubmitted", "Sent again"],
  ["batch", "Batch"],
  ["screening_hit", "Screening"],
  ["checks_unavailable", "Checks down"],
  ["unscreened", "Not screened"],
  ["objected_before", "Objected to before"],
  ["confirmation", "Confirmation"],
  ["scheduled", "Scheduled"],
  ["payee_pending", "Awaits its payee"],
  ["beneficiary_changed", "Beneficiary changed"],
  ["payee_changed_since", "Payee changed since"],
  ["new_account", "New account"],
  ["paid_after_failure", "May already be paid"],
  ["record_exceeded", "More than its record"],
  ["record_unclear", "May be more than its bill"],
  ["record_uploaded", "Uploaded record"],
  ["record_doubtful", "May have been paid"],
  ["record_before_upgrade", "Older record"],
  ["panel_unavailable", "No reviewers"],
  ["panel_objected", "Reviewer objected"],
  ["panel_abstained", "Reviewer abstained"],
  ["panel_malformed", "Review unreadable"],
  ["panel_timeout", "Review timed out"],
]);

/** A rule is known by its id. */
export const holdName = (code: string) => HOLDS.get(code) ?? code;

export const FACTORS: Record<RiskFactor, string> = {
  over_limit: "Beyond what its grant allows in one action",
  large_amount: "A large amount",
  record_mismatch: "More than its bills, or its record is in doubt",
  no_record: "It matches no bill in the ledger",
  resubmitted: "Repeats what a person turned down",
  earlier_refusals: "Follows a rejection for this payee, or denials of this agent",
  amount_vs_grant: "Large for its grant",
  amount_vs_history: "Larger than this payee usually gets",
  new_payee: "First payment to this payee",
  changed_details: "Bank details changed in the last 30 days",
  name_check: "The bank did not confirm the payee’s name",
  duplicate: "Likely duplicate",
  split_payments: "Small payments that add up past the unattended limit",
  spending_speed: "The agent is using up its limits",
  country: "Paid abroad",
  outside_text: "Arguments came from outside text",
  new_model: "New or undeclared model version",
};

export const NAME_CHECKS = {
  match: { label: "Name matches", tone: "good" },
  close_match: { label: "Close match", tone: "warn" },
  no_match: { label: "No match", tone: "bad" },
  not_possible: { label: "Name check not possible", tone: "neutral" },
} as const;

export const SCREENINGS = {
  clear: { label: "Screening clear", tone: "good" },
  hit: { label: "Screening hit", tone: "bad" },
  not_checked: { label: "Not screened", tone: "neutral" },
} as const;

/** What an entry about an intent says, by its type. */
export const EVENTS = new Map([
  ["intent.decided", "Proposed"],
  ["intent.redecided", "Decided again"],
  ["intent.reminded", "Approvers were reminded"],
  ["intent.escalated", "Escalated"],
  ["intent.scheduled", "Its approvals are complete"],
  ["intent.reopened", "An approval lapsed"],
  ["intent.closed", "Closed"],
  ["intent.accepted", "The connector accepted it, with the outcome to come"],
  ["intent.deferred", "The connector did not perform it, and asked for another attempt"],
  ["intent.settled", "The connector answered"],
  ["recall.noted", "A person noted a recall"],
  ["stop.signed", "A person signed a stop"],
  ["token.minted", "Checked again, and its token minted"],
  ["token.spent", "Token spent"],
  ["bank.booked", "On a statement from the bank"],
  ["bank.reported", "The bank reported on it"],
  ["bank.missed", "Not on the bank’s statement"],
]);
