import { Badge } from "@/components/ui/badge";
import { Meter } from "@/components/ui/meter";
import { Notice } from "@/components/ui/notice";
import { UntrustedText } from "@/components/ui/untrusted-text";
import type { HoldReason } from "@/lib/features/queue";
import type { Risk, RiskFactor } from "@/lib/kernel/intents/risk-score";
import { riskTone } from "./badges";
import { Section } from "./section";
import { FACTORS, holdName } from "./wording";

export function Holds({ holds }: { holds: (HoldReason & { lines?: string })[] }) {
  return (
    <ul className="space-y-1.5">
      {holds.map(({ kind, code, message, lines }, position) => (
        <li key={position} className="flex flex-wrap items-baseline justify-between gap-x-3">
          <span className="min-w-0 flex-1 basis-56">
            <UntrustedText text={message} />
            {lines && <span className="text-muted"> · {lines}</span>}
          </span>
          <Badge tone={kind === "approval" ? "warn" : "neutral"}>{holdName(code)}</Badge>
        </li>
      ))}
    </ul>
  );
}

export function Unscreened() {
  return (
    <Notice tone="warn" title="No approval can release this, because nobody has screened the payee">
      Under Approvals, two admins must set a check service, or sign that screening happens elsewhere. It is
      then decided again by itself.
    </Notice>
  );
}

export function RiskFactors({ risk: { score, factors } }: { risk: Risk }) {
  const ranked = (Object.entries(factors) as [RiskFactor, number][]).sort(
    (left, right) => right[1] - left[1],
  );
  return (
    <Section title={`Risk ${score} of 100`} origin="computed">
      {ranked.length === 0 && <p className="text-muted">No risk factor applies.</p>}
      <ul className="space-y-1.5">
        {ranked.map(([factor, points]) => (
          <li key={factor} className="grid grid-cols-[minmax(0,1fr)_auto_2rem] items-center gap-x-3">
            {FACTORS[factor]}
            <Meter
              label={FACTORS[factor]}
              value={points}
              max={50}
              valueText={`${points} points`}
              tone={riskTone(points)}
              className="sm:w-28"
            />
            <span aria-hidden className="text-right tabular-nums">
              +{points}
            </span>
          </li>
        ))}
      </ul>
    </Section>
  );
}
