import { Badge } from "@/components/ui/badge";
import type { Tone } from "@/components/ui/tone";
import type { CaseOutcome } from "@/lib/kernel/policy/cases";

export const OUTCOME_LOOKS: Record<CaseOutcome, { label: string; tone: Tone }> = {
  allow: { label: "Allowed", tone: "good" },
  flag: { label: "Flagged", tone: "neutral" },
  delay: { label: "Delayed", tone: "accent" },
  review: { label: "Sent to a panel", tone: "accent" },
  hold: { label: "Held", tone: "warn" },
  deny: { label: "Denied", tone: "bad" },
};

export function OutcomeBadge({ outcome }: { outcome: CaseOutcome }) {
  const { label, tone } = OUTCOME_LOOKS[outcome];
  return <Badge tone={tone}>{label}</Badge>;
}
