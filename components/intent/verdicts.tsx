import { Badge } from "@/components/ui/badge";
import type { Tone } from "@/components/ui/tone";
import { UntrustedText } from "@/components/ui/untrusted-text";
import type { VerdictView } from "@/lib/features/oversight";
import type { ReviewResult } from "@/lib/kernel/oversight/panel";
import { Section } from "./section";

// A pass is not green: it is a model's opinion, and no reason to look less closely.
const FINDINGS: Record<ReviewResult, { label: string; tone: Tone }> = {
  pass: { label: "Passed", tone: "neutral" },
  object: { label: "Objected", tone: "bad" },
  abstain: { label: "Abstained", tone: "warn" },
  malformed: { label: "Unreadable answer", tone: "warn" },
  timeout: { label: "No answer in time", tone: "warn" },
};

export function Verdicts({ verdicts }: { verdicts: VerdictView[] }) {
  if (verdicts.length === 0) return null;
  return (
    <Section title="Reviewers’ verdicts">
      <ul className="space-y-2.5">
        {verdicts.map(({ reviewer, name, family, simulated, finding, reason }) => (
          <li key={reviewer} className="space-y-1">
            <p className="flex items-baseline justify-between gap-3">
              <span className="min-w-0 wrap-anywhere">
                {name}{" "}
                <span className="text-muted">
                  · {family}
                  {simulated && ", simulated"}
                </span>
              </span>
              <Badge tone={FINDINGS[finding].tone}>{FINDINGS[finding].label}</Badge>
            </p>
            {reason && (
              <p className="rounded-md border border-dashed border-edge/60 px-3 py-2">
                <span className="block text-xs text-warn">Reviewer’s claim, unverified</span>
                <UntrustedText text={reason} />
              </p>
            )}
          </li>
        ))}
      </ul>
    </Section>
  );
}
