import { Meter } from "@/components/ui/meter";
import { counted } from "@/components/ui/time-format";
import type { WindowUsage } from "@/lib/features/grants";
import { displayMoney } from "@/lib/kernel/money/display";
import { windowText } from "./wording";

export const KIND_NAMES = { unattended: "Unattended", limits: "Hard limit" };

export function usageText({ used, cap, seconds }: WindowUsage): string {
  const figures =
    typeof cap === "number"
      ? `${used.toLocaleString("en")} of ${counted(cap, "action")}`
      : `${displayMoney(String(used)).slice(0, -4)} of ${displayMoney(cap)}`;
  return `${figures} ${windowText(seconds)}`;
}

export function UsageMeter({ usage }: { usage: WindowUsage }) {
  return (
    <Meter
      label={`${KIND_NAMES[usage.kind]}, ${usage.operation}`}
      value={usage.percent}
      max={100}
      valueText={usageText(usage)}
    />
  );
}

export function UsageLine({ label, usage }: { label: string; usage: WindowUsage }) {
  return (
    <div className="space-y-1.5 text-sm">
      <p className="flex flex-wrap justify-between gap-x-4">
        <span>{label}</span>
        <span className="text-muted tabular-nums">{usageText(usage)}</span>
      </p>
      <UsageMeter usage={usage} />
    </div>
  );
}
