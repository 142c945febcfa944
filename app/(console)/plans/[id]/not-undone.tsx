import { Card } from "@/components/ui/card";
import { Table } from "@/components/ui/table";
import { TextLink } from "@/components/ui/text-link";
import { UntrustedText } from "@/components/ui/untrusted-text";
import type { PlanDetail } from "@/lib/features/plans";

export function NotUndone({ effects }: { effects: PlanDetail["notUndone"] }) {
  return (
    <Card
      flush
      title="Effects that it did not undo"
      description="Procura will not try again. Reverse each one in the system that performed it, unless it should stand."
    >
      <Table
        label="Effects that it did not undo"
        rows={effects}
        rowKey={({ intent }) => intent.id}
        columns={[
          {
            header: "Effect",
            cell: ({ intent }) => (
              <TextLink href={`/intents/${intent.id}`}>{intent.action.operation}</TextLink>
            ),
          },
          {
            header: "With",
            cell: ({ intent }) => <UntrustedText text={Object.values(intent.action.params).join(" · ")} />,
          },
          { header: "Its inverse", secondary: true, cell: ({ inverse }) => <code>{inverse}</code> },
        ]}
      />
    </Card>
  );
}
