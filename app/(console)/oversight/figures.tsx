import type { Estimate } from "@/lib/features/oversight/browser";

export const formatPercent = (share: number) =>
  `${(share * 100).toLocaleString("en", { maximumSignificantDigits: share < 0.01 ? 2 : 3 })}%`;

export const formatInterval = ({ low, high }: Estimate) => `${formatPercent(low)} to ${formatPercent(high)}`;

/** A measured rate above its 95% interval. */
export function Rate({ estimate }: { estimate: Estimate | undefined }) {
  if (!estimate) return <span className="text-muted">Not enough data</span>;
  return (
    <>
      {formatPercent(estimate.value)}
      <span className="block text-xs whitespace-nowrap text-muted"> {formatInterval(estimate)}</span>
    </>
  );
}
