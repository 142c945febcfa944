import { TriangleAlert } from "lucide-react";
import { Badge } from "@/components/ui/badge";
import { ALARMS, HIGH_RISK, type Alarm } from "@/lib/features/queue/browser";

export const riskTone = (score: number) =>
  score >= HIGH_RISK ? "bad" : score >= HIGH_RISK / 2 ? "warn" : "neutral";

export function RiskBadge({ score }: { score: number }) {
  return <Badge tone={riskTone(score)}>Risk {score}</Badge>;
}

export function AlarmBadges({ alarms }: { alarms: Alarm[] }) {
  return alarms.map((alarm) => (
    <Badge key={alarm} tone="bad">
      <TriangleAlert aria-hidden />
      {ALARMS[alarm]}
    </Badge>
  ));
}

export const WOULD_BE_LOOK = {
  executed: { label: "Would have executed", tone: "good" },
  held: { label: "Would have been held", tone: "warn" },
  denied: { label: "Would have been denied", tone: "bad" },
} as const;
