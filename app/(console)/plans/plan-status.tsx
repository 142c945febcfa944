import { Badge } from "@/components/ui/badge";
import type { Tone } from "@/components/ui/tone";
import type { PlanStatus } from "@/lib/kernel/plans/open-plan";

export const PLAN_LOOKS: Record<PlanStatus, { label: string; tone: Tone }> = {
  held: { label: "Awaiting approval", tone: "warn" },
  running: { label: "Running", tone: "accent" },
  completed: { label: "Completed", tone: "good" },
  failed: { label: "Failed", tone: "bad" },
  refused: { label: "Refused", tone: "bad" },
  denied: { label: "Denied", tone: "bad" },
  rejected: { label: "Rejected", tone: "bad" },
  cancelled: { label: "Cancelled", tone: "neutral" },
  expired: { label: "Expired", tone: "neutral" },
};

export function PlanBadge({ status }: { status: PlanStatus }) {
  const { label, tone } = PLAN_LOOKS[status];
  return (
    <Badge dot tone={tone}>
      {label}
    </Badge>
  );
}
