import { Badge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Time } from "@/components/ui/time";
import { UntrustedText } from "@/components/ui/untrusted-text";
import type { Overview } from "@/lib/features/reports";

export function Witnesses({ witnesses, witnessing: { quorum } }: Overview) {
  const independent = witnesses.some(({ local }) => !local);
  return (
    <Card
      flush
      title="Witnesses"
      description={witnesses.length > 0 && `${quorum} of ${witnesses.length} must cosign the log.`}
      actions={
        <ButtonLink size="sm" href="/log/witnesses">
          Details
        </ButtonLink>
      }
    >
      <ul className="divide-y text-sm">
        {witnesses.map(({ name, local, time, size, fault }) => (
          <li key={name} className="px-4 py-2.5">
            <p className="flex items-center justify-between gap-2">
              <UntrustedText text={local ? "Inside the gateway" : name} className="font-medium" />
              {fault ? (
                <Badge tone="bad">Failing</Badge>
              ) : time ? (
                <Badge tone="good">Cosigning</Badge>
              ) : (
                <Badge>No answer yet</Badge>
              )}
            </p>
            {time !== undefined && (
              <p className="text-muted">
                Saw {size?.toLocaleString("en")} entries <Time at={time} format="relative" />.
              </p>
            )}
            {fault && <UntrustedText text={fault} className="text-bad" />}
          </li>
        ))}
        {!independent && (
          <li className="px-4 py-2.5 text-muted">
            Without an independent witness, nobody would notice if the operator rewrote the log.
          </li>
        )}
      </ul>
    </Card>
  );
}
