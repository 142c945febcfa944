import { Money } from "@/components/ui/money";
import { counted } from "@/components/ui/time-format";
import { UntrustedText } from "@/components/ui/untrusted-text";
import type { MatchOutcome } from "@/lib/kernel/bank/outcome";
import { displayMoney } from "@/lib/kernel/money/display";
import { formatMoney, money } from "@/lib/kernel/money/money";
import { totalsOf } from "@/lib/kernel/money/totals";
import { OUTCOME_LOOK } from "./wording";

export interface Exception {
  id: string;
  version: number;
  outcome: MatchOutcome;
  party: string;
  day: string;
  amount: string;
}

/** Everything that the signature will cover. */
export function ChosenExceptions({ chosen }: { chosen: Exception[] }) {
  const totals = totalsOf(chosen.map(({ amount }) => money(amount))).map(formatMoney);
  return (
    <div className="space-y-1.5 text-sm">
      <p className="font-medium">
        {counted(chosen.length, "exception")}, {totals.map(displayMoney).join(" and ")}
      </p>
      <ul
        aria-label="Chosen exceptions"
        tabIndex={0}
        className="max-h-56 divide-y overflow-y-auto rounded-md border"
      >
        {chosen.map(({ id, outcome, party, day, amount }) => (
          <li key={id} className="flex items-baseline justify-between gap-3 px-3 py-1.5">
            <div className="min-w-0">
              <UntrustedText text={party} className="line-clamp-1" />
              <p className="text-xs text-muted">
                {OUTCOME_LOOK[outcome].label} · {day}
              </p>
            </div>
            <Money amount={amount} />
          </li>
        ))}
      </ul>
    </div>
  );
}
