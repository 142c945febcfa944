import { Card } from "@/components/ui/card";
import { Table } from "@/components/ui/table";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { UntrustedText } from "@/components/ui/untrusted-text";
import type { AuthorityTrail } from "@/lib/features/evidence";

export const leavesOf = ({ grants, policies }: AuthorityTrail) =>
  [...grants, ...policies].map(({ leaf }) => leaf);

export function AuthorityCard({
  trail,
  nameOf,
}: {
  trail: AuthorityTrail;
  nameOf: (person: string) => string;
}) {
  const rows = [
    ...trail.grants.map((link) => ({
      ...link,
      what: `Grant “${link.terms.label}” of ${link.holder}, as ${link.how}`,
      anchor: link.grant,
    })),
    ...trail.policies.map((policy) => ({ ...policy, what: "The rules", anchor: "rules" })),
  ];
  return (
    <Card
      flush
      title="Its authority, as it was"
      description="The grants from the top down, and the rules that it was decided under. Later changes are left out."
    >
      <Table
        label="Authority"
        rows={rows}
        rowKey={({ index, anchor }) => `${index} ${anchor}`}
        columns={[
          {
            header: "What",
            cell: ({ index, anchor, what }) => (
              <TextLink href={`/log/${index}#${anchor}`}>
                <UntrustedText text={what} />
              </TextLink>
            ),
          },
          {
            header: "Signed by",
            cell: ({ signers }) => signers.map(nameOf).join(" and ") || "The agent above it",
          },
          { header: "When", secondary: true, cell: ({ time }) => <Time at={time} /> },
          { header: "Entry", numeric: true, cell: ({ index }) => index },
        ]}
      />
    </Card>
  );
}
