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
  denied: { label: "Denied", tone: "bad" },
  failed: { label: "Failed", tone: "bad" },
  rejected: { label: "Rejected", tone: "bad" },
  changes_requested: { label: "Changes requested", tone: "neutral" },
  expired: { label: "Expired", tone: "neutral" },
  cancelled: { label: "Cancelled", tone: "neutral" },
  observed: { label: "Observed", tone: "neutral" },
} satisfies Record<string, { label: string; tone: Tone }>;

/** An intent's status. */
export function StatusBadge({ status }: { status: keyof typeof STATUS_LOOK }) {
  const { label, tone } = STATUS_LOOK[status];
  return (
    <Badge dot tone={tone}>
      {label}
    </Badge>
  );
}
