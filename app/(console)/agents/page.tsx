import { Bot } from "lucide-react";
import { FigureList } from "@/components/exposure/figures";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Filters, SearchFilter, SelectFilter } from "@/components/ui/filters";
import { Live } from "@/components/ui/live";
import { PageHeader } from "@/components/ui/page-header";
import { Pager } from "@/components/ui/pager";
import { readQuery, type SearchParams } from "@/components/ui/query";
import { Table } from "@/components/ui/table";
import { TextLink } from "@/components/ui/text-link";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { listAgents } from "@/lib/features/grants";
import { personNames } from "@/lib/features/people";
import { EnrolAgent } from "./agent-form";
import { AGENT_STATUSES, AgentStatusBadge } from "./agent-status";

export const metadata = { title: "Agents" };

export default async function AgentsPage({ searchParams }: { searchParams: SearchParams }) {
  const { gateway, caller } = await signedIn("admin", "auditor");
  const query = await readQuery(searchParams);
  const { rows, next, owners, mayEdit } = unwrapOrRedirect(await listAgents(gateway, caller, query));
  const nameOf = await personNames(gateway);
  const empty =
    query.q || query.status ? (
      <EmptyState title="No agent matches">Try another name or status.</EmptyState>
    ) : (
      <EmptyState icon={Bot} title="No agent is enrolled">
        Enrol one by its public key, then issue it a grant.
      </EmptyState>
    );

  return (
    <>
      <PageHeader
        title="Agents"
        description="Who may propose, and which person answers for each."
        actions={mayEdit && <EnrolAgent owners={owners.map((id) => ({ value: id, label: nameOf(id) }))} />}
      />
      <Filters>
        <SearchFilter label="Search agents" />
        <SelectFilter
          name="status"
          label="Status"
          options={Object.entries(AGENT_STATUSES).map(([value, label]) => ({ value, label }))}
        />
      </Filters>
      <Card flush>
        <Table
          label="Agents"
          rows={rows}
          rowKey={({ id }) => id}
          empty={empty}
          columns={[
            {
              header: "Name",
              cell: ({ id, name }) => (
                <TextLink quiet href={`/agents/${id}`}>
                  {name}
                </TextLink>
              ),
            },
            { header: "Status", cell: ({ status }) => <AgentStatusBadge status={status} /> },
            {
              header: "Owner",
              secondary: true,
              cell: ({ owner, ownerSuspended }) => `${nameOf(owner)}${ownerSuspended ? " (suspended)" : ""}`,
            },
            { header: "Grants", secondary: true, numeric: true, cell: ({ grants }) => grants },
            { header: "Held now", secondary: true, numeric: true, cell: ({ held }) => held },
            {
              header: "Worst case a day",
              numeric: true,
              cell: ({ daily }) => <FigureList figures={daily} />,
            },
          ]}
        />
        <Pager query={query} next={next} />
      </Card>
      <Live />
    </>
  );
}
