import { CircleCheck, CircleX } from "lucide-react";
import type { ReactNode } from "react";
import { OutcomeBadge } from "@/components/policy/outcome-badge";
import { UntrustedText } from "@/components/ui/untrusted-text";
import type { CaseResult, PolicyCase } from "@/lib/kernel/policy/cases";

interface CaseListProps {
  cases: PolicyCase[];
  /** Absent while the rules are not valid. */
  results: CaseResult[] | undefined;
  actions?: (saved: PolicyCase) => ReactNode;
}

export function CaseList({ cases, results, actions }: CaseListProps) {
  if (cases.length === 0) {
    return (
      <p className="p-4 text-sm text-muted">
        None yet. While editing the policy, try an action and save it as a case.
      </p>
    );
  }
  return (
    <ul aria-label="Saved cases" className="divide-y text-sm">
      {cases.map((saved, position) => {
        const failure = results?.[position]?.failure;
        const Icon = failure ? CircleX : CircleCheck;
        return (
          <li key={position} className="flex items-center gap-2 px-4 py-2">
            {results && (
              <Icon
                role="img"
                aria-label={failure ? "Fails" : "Passes"}
                className={`size-4 shrink-0 ${failure ? "text-bad" : "text-good"}`}
              />
            )}
            <div className="min-w-0 flex-1">
              <UntrustedText text={saved.name} />
              {failure && <p className="text-xs text-bad">{failure}</p>}
            </div>
            <OutcomeBadge outcome={saved.expect} />
            {actions?.(saved)}
          </li>
        );
      })}
    </ul>
  );
}
