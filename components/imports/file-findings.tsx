import { Notice } from "@/components/ui/notice";
import { UntrustedText } from "@/components/ui/untrusted-text";
import type { ExplainedReason } from "@/lib/kernel/refusal";

const textOf = (reasons: ExplainedReason[]) => (
  <UntrustedText text={reasons.map(({ message }) => message).join("\n")} />
);

/** What a reader had to say about a file. */
export function FileFindings({
  problems,
  warnings,
}: {
  problems: ExplainedReason[];
  warnings: ExplainedReason[];
}) {
  return (
    <>
      {problems.length > 0 && (
        <Notice tone="bad" title="This file cannot be imported">
          {textOf(problems)}
        </Notice>
      )}
      {warnings.length > 0 && (
        <Notice tone="warn" title="Worth a look">
          {textOf(warnings)}
        </Notice>
      )}
    </>
  );
}
