import { Badge } from "@/components/ui/badge";
import { UntrustedText } from "@/components/ui/untrusted-text";
import type { StandingOrderView } from "@/lib/features/standing-orders";

const LOOK = {
  running: { label: "Running", tone: "good" },
  stopped: { label: "Cancel it at the bank", tone: "bad" },
  cancelled: { label: "Cancelled", tone: "neutral" },
} as const;

const WARNINGS: Record<StandingOrderView["warnings"][number], string> = {
  revoked: "Grant revoked",
  suspended: "Agent suspended",
  blocked: "Payee blocked",
  changed: "Pays the payee’s earlier details",
  frozen: "Pays during the freeze",
};

export function OrderStatus({ order: { status, warnings, stop, connector } }: { order: StandingOrderView }) {
  return (
    <div className="max-w-sm space-y-1">
      <div className="flex flex-wrap gap-1">
        <Badge dot tone={LOOK[status].tone}>
          {LOOK[status].label}
        </Badge>
        {warnings.map((warning) => (
          <Badge key={warning} tone="warn">
            {WARNINGS[warning]}
          </Badge>
        ))}
      </div>
      {stop && (
        <p className="text-xs text-muted">
          Stopped by {stop.by}: <UntrustedText text={stop.note ?? "the reason has been erased"} />
        </p>
      )}
      {status === "stopped" && (
        <p className="text-xs">
          Procura cannot cancel it at {connector}. Cancel it there yourself, or have its agent use
          standingOrders.cancel. A later debit raises an exception.
        </p>
      )}
    </div>
  );
}
