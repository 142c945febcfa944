import { ChangeButton } from "@/components/signing/change-button";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Table, type Column } from "@/components/ui/table";
import type { Panels } from "@/lib/features/oversight";
import { EditReviewer, type Address } from "./edit-reviewer";

type Reviewer = Panels["reviewers"][number];

export function Reviewers({
  reviewers,
  isAdmin,
  address,
}: Pick<Panels, "reviewers" | "isAdmin"> & { address: Address }) {
  const columns: Column<Reviewer>[] = [
    {
      header: "Reviewer",
      cell: ({ id, name, simulated, suspended }) => (
        <>
          <span className="flex flex-wrap items-center gap-x-2 font-medium">
            {name}
            {simulated && <Badge>Simulated</Badge>}
            {suspended && <Badge tone="bad">Suspended</Badge>}
          </span>
          <code className="text-xs text-muted">{id}</code>
        </>
      ),
    },
    { header: "Model family", cell: ({ family }) => family },
  ];
  const actions: Column<Reviewer> = {
    header: "Actions",
    cell: (reviewer) => (
      <div className="flex flex-wrap gap-2">
        <EditReviewer {...{ reviewer, address }} />
        {!reviewer.suspended && (
          <ChangeButton
            size="sm"
            change={{ kind: "reviewer.suspend", id: reviewer.id }}
            label="Suspend"
            title={`Suspend ${reviewer.name}`}
            confirm="Sign and suspend"
          >
            <p>
              It is shown nothing more, and its passes in reviews that are under way count as abstentions.
              Reinstating it takes two admins.
            </p>
          </ChangeButton>
        )}
      </div>
    ),
  };
  return (
    <Card
      flush
      title="Reviewers"
      description="Each has its own key, and can propose nothing."
      actions={isAdmin && <EditReviewer address={address} />}
    >
      <Table
        label="Reviewers"
        rows={reviewers}
        rowKey={({ id }) => id}
        columns={isAdmin ? [...columns, actions] : columns}
        empty={
          <EmptyState title="No reviewer is enrolled">
            A reviewer can use any OpenAI-compatible model, or a checklist that needs none.
          </EmptyState>
        }
      />
    </Card>
  );
}
