import { Money } from "@/components/ui/money";
import { counted } from "@/components/ui/time-format";
import type { Figures } from "@/lib/features/grants";
import { displayMoney } from "@/lib/kernel/money/display";

export const HORIZONS = [
  ["hour", "In an hour"],
  ["day", "In a day"],
  ["month", "In 30 days"],
] as const;

/** One line for each currency, and their sum where rates allow one. What is not priced is counted instead. */
export function FigureList({
  figures: { amounts, counts, inAll },
  byOperation,
}: {
  figures: Figures;
  byOperation?: boolean;
}) {
  if (amounts.length + counts.length === 0) return <span className="font-normal text-muted">Nothing</span>;
  const actions = counts.reduce((sum, { count }) => sum + count, 0);
  const lines = byOperation
    ? counts.map(({ operation, count }) => `${count.toLocaleString("en")} × ${operation}`)
    : counts.slice(0, 1).map(() => `${counted(actions, "action")} not priced`);
  return (
    <>
      {amounts.map((amount) => (
        <Money key={amount} amount={amount} className="block" />
      ))}
      {[...(inAll ? [`${displayMoney(inAll)} in all`] : []), ...lines].map((line) => (
        <span key={line} className="block text-xs font-normal tracking-normal whitespace-nowrap text-muted">
          {line}
        </span>
      ))}
    </>
  );
}
