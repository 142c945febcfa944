import { ScrollText } from "lucide-react";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Filters, SelectFilter } from "@/components/ui/filters";
import { Live } from "@/components/ui/live";
import { PageHeader } from "@/components/ui/page-header";
import { Pager } from "@/components/ui/pager";
import { readQuery, type SearchParams } from "@/components/ui/query";
import { Table } from "@/components/ui/table";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { listPlans, plansToApprove } from "@/lib/features/plans";
import { Exposure } from "./exposure";
import { PLAN_LOOKS, PlanBadge } from "./plan-status";
import { PlanTabs } from "./plan-tabs";

export const metadata = { title: "Plans" };

export default async function PlansPage({ searchParams }: { searchParams: SearchParams }) {
  const { gateway, caller } = await signedIn("admin", "approver", "auditor");
  const query = await readQuery(searchParams);
  const { items, agents, next } = unwrapOrRedirect(await listPlans(gateway, caller, query));
  const mine = unwrapOrRedirect(await plansToApprove(gateway, caller));

  return (
    <>
      <PageHeader
        title="Plans"
        description="Small programs that agents write. Each is checked against its grant, and if it does not fit, none of it runs."
      />
      <PlanTabs gateway={gateway} caller={caller} current="/plans" />
      <Filters>
        <SelectFilter
          name="status"
          label="Status"
          options={Object.entries(PLAN_LOOKS).map(([value, { label }]) => ({ value, label }))}
        />
        <SelectFilter
          name="agent"
          label="Agent"
          options={agents.map(({ id, name }) => ({ value: id, label: name }))}
        />
      </Filters>
      <Card flush>
        <Table
          label="Plans"
          rows={items}
          rowKey={({ id }) => id}
          columns={[
            {
              header: "Agent",
              cell: ({ id, agent }) => (
                <TextLink quiet href={`/plans/${id}`}>
                  {agent}
                </TextLink>
              ),
            },
            {
              header: "Status",
              cell: ({ id, status, leftEffects }) =>
                mine.includes(id) ? (
                  <Badge dot tone="accent">
                    Yours to approve
                  </Badge>
                ) : (
                  <>
                    <PlanBadge status={status} />{" "}
                    {leftEffects && <Badge tone="warn">Effects not undone</Badge>}
                  </>
                ),
            },
            {
              header: "Calls",
              secondary: true,
              cell: ({ operations, code }) => (
                <code className="text-xs text-muted">{operations.join(", ") || code}</code>
              ),
            },
            {
              header: "Submitted",
              secondary: true,
              cell: ({ time }) => <Time at={time} format="relative" />,
            },
            {
              header: "At most",
              numeric: true,
              cell: ({ status, exposure }) =>
                status === "refused" || status === "denied" ? (
                  <span className="text-muted">Nothing ran</span>
                ) : (
                  <Exposure exposure={exposure} />
                ),
            },
          ]}
          empty={
            <EmptyState
              icon={ScrollText}
              title={
                query.status || query.agent ? "No plan fits these filters" : "No agent has submitted a plan"
              }
            >
              Grant an agent the reads that it needs, then have it send one, or run <code>procura agent</code>
              .
            </EmptyState>
          }
        />
        <Pager query={query} next={next} />
      </Card>
      <Live />
    </>
  );
}
