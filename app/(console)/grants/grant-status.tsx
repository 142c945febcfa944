import { Badge } from "@/components/ui/badge";
import type { Tone } from "@/components/ui/tone";
import type { GrantStatus } from "@/lib/features/grants";

const LOOKS: Record<GrantStatus, [string, Tone]> = {
  active: ["Active", "good"],
  expiring: ["Expires soon", "warn"],
  upcoming: ["Not yet valid", "accent"],
  expired: ["Expired", "neutral"],
  revoked: ["Revoked", "bad"],
  parent_revoked: ["Parent revoked", "bad"],
};

export function GrantStatusBadge({ status }: { status: GrantStatus }) {
  const [label, tone] = LOOKS[status];
  return <Badge tone={tone}>{label}</Badge>;
}
