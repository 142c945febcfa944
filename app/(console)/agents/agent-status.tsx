import { Badge } from "@/components/ui/badge";
import type { AgentStatus } from "@/lib/features/grants";

export const AGENT_STATUSES = {
  active: "Active",
  observed: "Observed",
  suspended: "Suspended",
  frozen: "Frozen",
};

const TONES = { active: "good", observed: "accent", suspended: "bad", frozen: "bad" } as const;

export function AgentStatusBadge({ status }: { status: AgentStatus }) {
  return <Badge tone={TONES[status]}>{AGENT_STATUSES[status]}</Badge>;
}
