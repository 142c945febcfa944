import type { Risk } from "../../kernel/intents/risk-score";
import type { NameCheck } from "../../kernel/policy/contract";

/** The signs of fraud or double payment, gravest first. They must never be approved out of habit. */
export const ALARMS = {
  screening_hit: "On a screening list",
  changed_details: "Bank details changed",
  beneficiary_changed: "Beneficiary changed",
  payee_changed_since: "Payee has another account now",
  name_mismatch: "Name does not match",
  paid_after_failure: "May already be paid",
  record_exceeded: "More than the bill",
  record_unclear: "May be more than the bill",
  resubmitted: "Turned down before",
  duplicate: "Possible duplicate",
  name_close: "Name differs slightly",
  split_payments: "Split payment",
} as const;

export type Alarm = keyof typeof ALARMS;

export function alarmsOf(
  holds: { code: string }[],
  risk: Risk | undefined,
  nameCheck: NameCheck | undefined,
): Alarm[] {
  const signs = new Set([...holds.map(({ code }) => code), ...Object.keys(risk?.factors ?? {})]);
  if (nameCheck === "no_match") signs.add("name_mismatch");
  if (nameCheck === "close_match") signs.add("name_close");
  return (Object.keys(ALARMS) as Alarm[]).filter((alarm) => signs.has(alarm));
}

/** The score from which the console calls an intent's risk high. */
export const HIGH_RISK = 40;
