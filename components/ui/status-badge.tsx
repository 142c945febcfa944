import { Badge } from "./badge";
import type { Tone } from "./tone";

export const STATUS_LOOK = {
  in_review: { label: "In review", tone: "warn" },
  held: { label: "Held", tone: "warn" },
  scheduled: { label: "Scheduled", tone: "accent" },
  authorized: { label: "Authorized", tone: "accent" },
  executing: { label: "Executing", tone: "accent" },
  unknown: { label: "Outcome unknown", tone: "warn" },
  executed: { label: "Executed", tone: "good" },
  bank_rejected: { label: "Rejected by the bank", tone: "bad" },
  returned: { label: "Returned by the bank", tone: "bad" },
  booked_differently: { label: "Booked differently", tone: "bad" },
  debited_anyway: { label: "Debited anyway", tone: "bad" },
  denied: { label: "Denied", tone: "bad" },
  failed: { label: "Failed", tone: "bad" },
  rejected: { label: "Rejected", tone: "bad" },
  changes_requested: { label: "Changes requested", tone: "neutral" },
  expired: { label: "Expired", tone: "neutral" },
  cancelled: { label: "Cancelled", tone: "neutral" },
  observed: { label: "Observed", tone: "neutral" },
} satisfies Record<string, { label: string; tone: Tone }>;

/** The latest truth about an intent: give it `fateOf` the intent's row, which knows what the bank said since. */
export function StatusBadge({
  status,
  play,
}: {
  status: keyof typeof STATUS_LOOK;
  play?: boolean | undefined;
}) {
  const { label, tone } = STATUS_LOOK[status];
  const badge = (
    <Badge dot tone={tone}>
      {label}
    </Badge>
  );
  if (!play || status !== "executed") return badge;
  return (
    <span className="inline-flex flex-wrap gap-1">
      {badge} <Badge>Play money</Badge>
    </span>
  );
}
