export const OPEN_STATUSES = [
  "in_review",
  "held",
  "scheduled",
  "authorized",
  "executing",
  "unknown",
] as const;
export const FINAL_STATUSES = [
  "denied",
  "executed",
  "failed",
  "rejected",
  "changes_requested",
  "expired",
  "cancelled",
  "observed",
] as const;

export type OpenStatus = (typeof OPEN_STATUSES)[number];
type FinalStatus = (typeof FINAL_STATUSES)[number];
export type Status = OpenStatus | FinalStatus;
export type WaitingStatus = Extract<OpenStatus, "in_review" | "held" | "scheduled">;

export const isFinal = (status: string): status is FinalStatus =>
  (FINAL_STATUSES as readonly string[]).includes(status);

/** Whether an intent with this status has no token yet. */
export const isWaiting = (status: Status): status is WaitingStatus =>
  status === "held" || status === "in_review" || status === "scheduled";
export const SETTLEMENTS = ["submitted", "accepted", "booked", "rejected", "returned"] as const;
export type Settlement = (typeof SETTLEMENTS)[number];
