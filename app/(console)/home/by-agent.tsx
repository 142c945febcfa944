import { GroupsTable } from "@/components/money/groups-table";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { queryHref } from "@/components/ui/query";
import type { MoneyView } from "@/lib/features/reports";

export function ByAgent({ money: { agents, agentCount, filter, days } }: { money: MoneyView }) {
  const link = (by: string, label: string) => (
    <ButtonLink size="sm" href={`/intents${queryHref({ ...filter, by })}`}>
      {label}
    </ButtonLink>
  );
  return (
    <Card
      flush
      title="By agent"
      actions={
        <>
          {agentCount > agents.length && link("agent", `All ${agentCount}`)}
          {link("payee", "By payee")}
          {link("rule", "By rule")}
        </>
      }
    >
      <GroupsTable
        brief
        by="agent"
        groups={agents}
        filter={filter}
        empty={<EmptyState title={`No agent has proposed anything in ${days} days`} />}
      />
    </Card>
  );
}
