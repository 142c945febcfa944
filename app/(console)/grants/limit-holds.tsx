"use client";

import { holdCountText, useHoldStatistics } from "@/components/policy/hold-counts";
import { Time } from "@/components/ui/time";
import type { NameMap } from "@/lib/features/grants";
import type { HoldCount } from "@/lib/features/policy";
import { displayMoney } from "@/lib/kernel/money/display";
import { windowLine } from "./wording";

function limitText({ limit }: HoldCount): string {
  if (!limit) return "Nothing unattended";
  const { kind, cap, ...window } = limit;
  if (kind === "each") return `${displayMoney(cap)} each`;
  return windowLine({ ...window, ...(kind === "count" ? { count: Number(cap) } : { total: cap }) });
}

interface LimitHoldsProps {
  grant?: string;
  budget?: string;
  operations?: NameMap;
}

/** How often the limits of one grant or budget held or denied, each with the figure that it had at the time. */
export function LimitHolds({ grant, budget, operations }: LimitHoldsProps) {
  const statistics = useHoldStatistics();
  if (!statistics) return null;
  const counts = statistics.counts.filter((one) => one.grant === grant && one.budget === budget);
  const since = <Time at={statistics.from} format="day" />;
  if (counts.length === 0)
    return <p className="text-sm text-muted">Since {since} its limits have stopped nothing.</p>;
  return (
    <div role="group" aria-label="What its limits stopped" className="text-sm">
      <p className="font-medium">What its limits stopped since {since}</p>
      <dl className="divide-y">
        {counts.map((count, place) => (
          <div key={place} className="flex flex-wrap justify-between gap-x-4 py-1.5">
            <dt>
              {count.operation && `${operations?.get(count.operation) ?? count.operation}: `}
              {limitText(count)}
            </dt>
            <dd className="text-muted">{holdCountText(count)}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
