import { FINAL_STATUSES, OPEN_STATUSES } from "../../kernel/intents/status";

/** What a bank can say of a payment after its status has become final. */
const BANK_FATES = ["bank_rejected", "returned", "booked_differently", "debited_anyway"] as const;

export const FATES = [...OPEN_STATUSES, ...FINAL_STATUSES, ...BANK_FATES] as const;

/** The latest truth about an intent: its status, unless the bank has since said otherwise. */
export type Fate = (typeof FATES)[number];

interface Known {
  status: string;
  settlement?: string | null | undefined;
  mismatched?: boolean | null | undefined;
}

export function fateOf({ status, settlement, mismatched }: Known): Fate {
  if ((status === "failed" || status === "cancelled") && settlement === "booked") return "debited_anyway";
  if (status !== "executed") return status as Fate;
  if (settlement === "rejected") return "bank_rejected";
  if (settlement === "returned") return "returned";
  return mismatched ? "booked_differently" : "executed";
}

/** `fateOf` a row of the table of intents. */
export const FATE_SQL = `CASE WHEN "status" IN ('failed', 'cancelled') AND "settlement" = 'booked' THEN 'debited_anyway'
  WHEN "status" <> 'executed' THEN "status" WHEN "settlement" = 'rejected' THEN 'bank_rejected'
  WHEN "settlement" = 'returned' THEN 'returned' WHEN "mismatched" THEN 'booked_differently' ELSE 'executed' END`;

/** The statuses that an intent with this fate can have. */
export function statusesOf(fate: Fate): string[] {
  if (fate === "debited_anyway") return ["failed", "cancelled"];
  return BANK_FATES.some((one) => one === fate) ? ["executed"] : [fate];
}

/** How fates are added up. Only `observed` is in none of these. */
export const FATE_GROUPS = {
  paid: ["executed"],
  open: OPEN_STATUSES,
  stopped: ["denied", "rejected", "changes_requested", "cancelled", "expired"],
  wrong: ["failed", ...BANK_FATES],
} as const satisfies Record<string, readonly Fate[]>;

export type FateGroup = keyof typeof FATE_GROUPS;

/** Money left an account for these, and has not been seen to come back. */
export const DEBITED: readonly Fate[] = ["executed", "booked_differently", "debited_anyway"];

/** A recall that succeeds ends in a return, so that can still be noted. */
export const RECALLABLE: readonly Fate[] = [...DEBITED, "executing", "unknown", "returned"];
