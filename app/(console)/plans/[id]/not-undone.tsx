import { Card } from "@/components/ui/card";
import { Table } from "@/components/ui/table";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { UntrustedText } from "@/components/ui/untrusted-text";
import type { PlanDetail } from "@/lib/features/plans";
import { MarkDealtWith } from "./mark-dealt-with";

interface Props {
  plan: string;
  effects: PlanDetail["notUndone"];
  mayHandle: boolean;
  nameOf: (person: string) => string;
}

export function NotUndone({ plan, effects, mayHandle, nameOf }: Props) {
  return (
    <Card
      flush
      title="Effects that it did not undo"
      description="Procura will not try again. Reverse each one in the system that performed it, unless it should stand, and then mark it."
    >
      <Table
        label="Effects that it did not undo"
        rows={effects}
        rowKey={({ intent }) => intent.id}
        columns={[
          {
            header: "Effect",
            cell: ({ intent, title }) => <TextLink href={`/intents/${intent.id}`}>{title}</TextLink>,
          },
          {
            header: "With",
            cell: ({ values }) => <UntrustedText text={values} />,
          },
          { header: "Its inverse", secondary: true, cell: ({ inverse }) => <code>{inverse}</code> },
          {
            header: "Dealt with",
            cell: ({ intent, handled }) =>
              handled ? (
                <>
                  <p>
                    {handled.note === undefined ? (
                      "The note has been erased"
                    ) : (
                      <UntrustedText text={handled.note} />
                    )}
                  </p>
                  <p className="text-muted">
                    {nameOf(handled.by)}, <Time at={handled.time} />
                  </p>
                </>
              ) : mayHandle ? (
                <MarkDealtWith plan={plan} effect={intent.id} />
              ) : (
                "Not yet"
              ),
          },
        ]}
      />
    </Card>
  );
}
