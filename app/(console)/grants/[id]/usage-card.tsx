import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import type { GrantView, NameMap } from "@/lib/features/grants";
import { LimitHolds } from "../limit-holds";
import { KIND_NAMES, UsageLine } from "../usage-meter";

export function UsageCard({
  grant,
  operations,
  mayTighten,
}: {
  grant: GrantView;
  operations: NameMap;
  mayTighten: boolean;
}) {
  return (
    <Card
      title="Usage"
      description="Derived grants count here too."
      actions={
        mayTighten && (
          <ButtonLink size="sm" href={`/grants/${grant.id}/renew?tighter=1`}>
            Suggest a tighter grant
          </ButtonLink>
        )
      }
    >
      {grant.usage.length === 0 && (
        <p className="text-sm text-muted">No limit of this grant counts all its actions over time.</p>
      )}
      {grant.usage.map((usage, place) => (
        <UsageLine
          key={place}
          label={`${operations.get(usage.operation)}: ${KIND_NAMES[usage.kind].toLowerCase()}`}
          usage={usage}
        />
      ))}
      <LimitHolds grant={grant.id} operations={operations} />
    </Card>
  );
}
