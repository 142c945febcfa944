import { Money } from "@/components/ui/money";
import { UntrustedText } from "@/components/ui/untrusted-text";
import type { Shown } from "@/lib/features/queue";
import { formatMoney } from "@/lib/kernel/money/money";
import { readShown } from "./shown";

/** Built from the validated action and the register, never from the agent's words. */
export function Headline({ shown }: { shown: Shown }) {
  const { exposure, payee } = readShown(shown);
  return (
    <>
      {exposure ? <Money amount={formatMoney(exposure)} /> : shown.operation.title}
      {payee && (
        <>
          <span className="font-normal text-muted"> to </span>
          <UntrustedText text={payee.name} />
        </>
      )}
    </>
  );
}
