import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Money } from "@/components/ui/money";
import { StatusBadge } from "@/components/ui/status-badge";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { UntrustedText } from "@/components/ui/untrusted-text";
import type { Overview } from "@/lib/features/reports";

export function Stopped({ intents }: { intents: Overview["stopped"] }) {
  return (
    <Card
      flush
      title="Stopped lately"
      actions={
        <ButtonLink size="sm" href="/intents?status=denied">
          All denied intents
        </ButtonLink>
      }
    >
      {intents.length === 0 && <EmptyState title="Nothing has been denied or rejected" />}
      <ul className="divide-y text-sm">
        {intents.map(({ id, time, status, agent, operation, amount, reason }) => (
          <li key={id} className="px-4 py-2.5">
            <p className="flex flex-wrap items-center gap-x-2">
              <StatusBadge status={status} />
              <TextLink quiet href={`/intents/${id}`}>
                {operation}
              </TextLink>
              {amount && <Money amount={amount} className="ml-auto font-medium" />}
            </p>
            <p className="mt-0.5 text-muted">
              {agent}, <Time at={time} format="relative" /> · <UntrustedText text={reason} />
            </p>
          </li>
        ))}
      </ul>
    </Card>
  );
}
