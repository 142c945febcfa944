import type { Tone } from "@/components/ui/tone";
import type { ClosingReason, MatchOutcome } from "@/lib/kernel/bank/outcome";

export const OUTCOME_LOOK: Record<MatchOutcome, { label: string; tone: Tone; meaning: string }> = {
  no_authority: {
    label: "No authority",
    tone: "bad",
    meaning: "Money left the account, and no intent or expected debit accounts for it.",
  },
  amount_differs: {
    label: "Amount differs",
    tone: "bad",
    meaning: "The bank debited another amount than the one that was authorized.",
  },
  account_differs: {
    label: "Account differs",
    tone: "bad",
    meaning: "The debit cites an intent, but was paid from or to another account than the intent’s.",
  },
  debited_twice: {
    label: "Debited twice",
    tone: "bad",
    meaning: "An earlier debit has already used this intent’s authority.",
  },
  debited_after_failure: {
    label: "Debited after failing",
    tone: "bad",
    meaning:
      "This payment was reported as failed and has been debited anyway. Check whether it was also repaired or sent again.",
  },
  debited_after_stop: {
    label: "Debited after a stop",
    tone: "bad",
    meaning:
      "This standing order was stopped or cancelled, and its bank is still paying it. Cancel it there.",
  },
  returned: { label: "Returned", tone: "warn", meaning: "The money came back." },
  reversed: {
    label: "Credit taken back",
    tone: "warn",
    meaning:
      "The bank took back a payment that had come in, so it can no longer be refunded. Check whether it already was.",
  },
  rejected: {
    label: "Rejected by the bank",
    tone: "warn",
    meaning: "The bank took the payment file and then refused this payment.",
  },
  disputed: {
    label: "May have been sent twice",
    tone: "warn",
    meaning:
      "The bank refused this payment as a duplicate, or accepted it and also refused it or put it off. It stands as made and cannot be repaired. Ask the bank, or wait for the statement.",
  },
  accepted: {
    label: "Accepted by the bank",
    tone: "neutral",
    meaning: "An uploaded status report says that the bank accepted a payment whose outcome was not known.",
  },
  missing: {
    label: "Not on the statement",
    tone: "warn",
    meaning:
      "It fell due by the statement’s last day, and no file from the bank shows it. This closes by itself if a later file shows it.",
  },
  name_close: {
    label: "Name nearly matches",
    tone: "warn",
    meaning:
      "Verification of Payee found a slightly different name for this account. Your bank may hold the payment until somebody releases it there.",
  },
  name_wrong: {
    label: "Name does not match",
    tone: "bad",
    meaning:
      "Verification of Payee found that this account belongs to somebody else. Check with the payee before the payment is released at your bank.",
  },
  name_match: {
    label: "Name verified",
    tone: "good",
    meaning: "Verification of Payee found that the name is the account holder’s.",
  },
  unverified: {
    label: "Name not verified",
    tone: "neutral",
    meaning: "The payee’s bank could not compare the name with the account.",
  },
  matched: { label: "Matched", tone: "good", meaning: "The debit is what was authorized." },
  expected: {
    label: "Expected",
    tone: "accent",
    meaning: "Two admins signed a rule that expects debits of this kind outside Procura.",
  },
  credit: {
    label: "Credit",
    tone: "neutral",
    meaning: "Money came in. An agent refunds it by naming this line’s id.",
  },
};

export const CLOSED_BECAUSE: Record<ClosingReason, string> = {
  authorized_elsewhere: "Authorized outside Procura",
  bank_charge: "Bank charge",
  bank_error: "The bank’s error",
  funds_recovered: "Funds recovered",
  repaid: "Repaired or paid again",
  reported_as_fraud: "Reported as fraud",
  written_off: "Written off",
  no_action_needed: "No action needed",
};

/** `No authority: 1 · Matched: 3` */
export function countsText(counts: Record<string, number>): string {
  return Object.entries(OUTCOME_LOOK)
    .flatMap(([outcome, { label }]) =>
      counts[outcome] ? `${label}: ${counts[outcome].toLocaleString("en")}` : [],
    )
    .join(" · ");
}
