"use client";

import { useQuery } from "@tanstack/react-query";
import { Time } from "@/components/ui/time";
import type { HoldCount } from "@/lib/features/policy";
import { isRefusal } from "@/lib/kernel/refusal";
import { readHoldStatistics } from "./actions";

/** One request serves all the rules or limits on a page, which is drawn without waiting for it. */
export function useHoldStatistics() {
  const { data } = useQuery({
    queryKey: ["hold statistics"],
    queryFn: () => readHoldStatistics(),
    gcTime: 0,
  });
  return data && !isRefusal(data) ? data : undefined;
}

const figure = (count: number) => count.toLocaleString("en");

/** `Held 12: 9 approved (90%), 1 rejected, 2 undecided`. The share is of those that people decided. */
export function holdCountText({ held, approved, rejected, denied }: HoldCount): string {
  const undecided = held - approved - rejected;
  const verdicts = [
    approved > 0 && `${figure(approved)} approved (${Math.floor((100 * approved) / (approved + rejected))}%)`,
    rejected > 0 && `${figure(rejected)} rejected`,
    undecided > 0 && `${figure(undecided)} undecided`,
  ];
  return [
    held > 0 && `Held ${figure(held)}: ${verdicts.filter(Boolean).join(", ")}`,
    denied > 0 && `Denied ${figure(denied)}`,
  ]
    .filter(Boolean)
    .join(". ");
}

export function RuleHolds({ rule }: { rule: string }) {
  const statistics = useHoldStatistics();
  const count = statistics?.counts.find((one) => one.rule === rule);
  return (
    <p className="min-h-4 text-xs text-muted">
      {statistics && (
        <>
          Since <Time at={statistics.from} format="day" />
          {count ? `. ${holdCountText(count)}.` : " it has stopped nothing."}
        </>
      )}
    </p>
  );
}
