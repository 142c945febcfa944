import { Badge } from "@/components/ui/badge";
import type { AgentStatus } from "@/lib/features/grants";

export const AGENT_STATUSES = { active: "Active", suspended: "Suspended", frozen: "Frozen" };

export function AgentStatusBadge({ status }: { status: AgentStatus }) {
  return <Badge tone={status === "active" ? "good" : "bad"}>{AGENT_STATUSES[status]}</Badge>;
}
