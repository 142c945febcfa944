import { Badge } from "@/components/ui/badge";
import { Notice } from "@/components/ui/notice";
import type { Caution } from "@/lib/features/queue/browser";

const ONCE_LIFTED = "If you approve, it goes when the freeze is lifted. Find out first why it was frozen.";

const CAUTIONS: Record<Caution, { label: string; meaning: string }> = {
  realm_frozen: { label: "Everything is frozen", meaning: ONCE_LIFTED },
  agent_frozen: { label: "Agent is frozen", meaning: ONCE_LIFTED },
  operation_frozen: { label: "Operation is frozen", meaning: ONCE_LIFTED },
  insufficient_funds: {
    label: "Account cannot cover it",
    meaning: "The account holds less than this now, so the bank would refuse it.",
  },
};

export function CautionBadges({ cautions }: { cautions: Caution[] }) {
  return cautions.map((caution) => (
    <Badge key={caution} tone="warn">
      {CAUTIONS[caution].label}
    </Badge>
  ));
}

export function CautionNotices({ cautions }: { cautions: Caution[] }) {
  return cautions.map((caution) => (
    <Notice key={caution} tone="warn" title={CAUTIONS[caution].label}>
      {CAUTIONS[caution].meaning}
    </Notice>
  ));
}
