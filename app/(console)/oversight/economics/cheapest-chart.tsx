import { clsx } from "clsx";
import { Card } from "@/components/ui/card";
import { Money } from "@/components/ui/money";
import { cheapestRanges, type ReviewCosts, type RiskBand } from "@/lib/features/oversight/browser";
import { decimalsOf, formatMoney } from "@/lib/kernel/money/money";

const CHECKS = {
  none: { label: "No check", colour: "text-edge" },
  panel: { label: "Panel", colour: "text-accent" },
  person: { label: "Person", colour: "text-warn" },
};

/** The axis runs from one unit of the currency to a million, in equal steps of ten. */
const TICKS = ["1", "10", "100", "1k", "10k", "100k", "1m"];

export function CheapestChart({
  costs,
  bands,
  currency,
}: {
  costs: ReviewCosts;
  bands: RiskBand[];
  currency: string;
}) {
  const across = (minor: number) =>
    Math.max(0, Math.min(100, ((Math.log10(minor) - decimalsOf(currency)!) / (TICKS.length - 1)) * 100));
  return (
    <Card title="The cheapest option, by amount and risk">
      {bands.toReversed().map(({ from, to, harm }) => {
        const ranges = cheapestRanges(costs, harm);
        return (
          <div key={from} role="group" aria-label={`Risk ${from} to ${to}`} className="space-y-1.5 text-sm">
            <div className="flex flex-wrap gap-x-4">
              <p className="w-28 font-medium">
                Risk {from} to {to}
              </p>
              {ranges.map(({ check, aboveMinor }) => (
                <p key={check} className="flex items-center gap-1.5">
                  <span
                    aria-hidden
                    className={clsx("size-2.5 rounded-xs bg-current", CHECKS[check].colour)}
                  />
                  <span>
                    {CHECKS[check].label}
                    {aboveMinor > 0 && (
                      <>
                        {" "}
                        above <Money amount={formatMoney({ minor: BigInt(aboveMinor), currency })} />
                      </>
                    )}
                  </span>
                </p>
              ))}
            </div>
            <svg aria-hidden className="h-6 w-full rounded">
              {ranges.map(({ check, aboveMinor }) => (
                <rect
                  key={check}
                  x={`${across(aboveMinor)}%`}
                  width="100%"
                  height="100%"
                  fill="currentColor"
                  className={CHECKS[check].colour}
                />
              ))}
            </svg>
          </div>
        );
      })}
      <div aria-hidden className="flex justify-between text-xs text-muted tabular-nums">
        {TICKS.map((tick) => (
          <span
            key={tick}
            className="flex w-0 justify-center whitespace-nowrap first:justify-start last:justify-end"
          >
            {tick}
          </span>
        ))}
      </div>
      <p className="text-xs text-muted">
        Amounts in {currency}. A panel’s cost and misses include those of the person that it sends intents on
        to.
      </p>
    </Card>
  );
}
