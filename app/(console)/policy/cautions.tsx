import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { UntrustedText } from "@/components/ui/untrusted-text";

const SHOWN = 5;

export function Cautions({ cautions, action }: { cautions: string[]; action?: ReactNode }) {
  if (cautions.length === 0) return null;
  return (
    <Notice tone="warn" action={action}>
      <ul aria-label="Cautions" className="space-y-1">
        {cautions.slice(0, SHOWN).map((caution) => (
          <li key={caution}>
            <UntrustedText text={caution} />
          </li>
        ))}
        {cautions.length > SHOWN && <li>And {cautions.length - SHOWN} more.</li>}
      </ul>
    </Notice>
  );
}
