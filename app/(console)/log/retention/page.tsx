import { ChangeButton } from "@/components/signing/change-button";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Live } from "@/components/ui/live";
import { Table } from "@/components/ui/table";
import { TextLink } from "@/components/ui/text-link";
import { Time } from "@/components/ui/time";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { readRetention } from "@/lib/features/evidence";
import { personNames } from "@/lib/features/people";
import { subjectKey } from "@/lib/kernel/evidence/state";
import { LogHeader } from "../log-header";
import { SubjectButton } from "./subject-forms";

export const metadata = { title: "Retention" };

export default async function RetentionPage() {
  const { gateway, caller } = await signedIn("admin", "auditor");
  const { mayEdit, holds, erasures } = unwrapOrRedirect(await readRetention(gateway, caller));
  const nameOf = await personNames(gateway);

  return (
    <>
      <LogHeader at="/log/retention" />
      <Card
        flush
        title="Legal holds"
        description="Data under a hold cannot be erased."
        actions={mayEdit && <SubjectButton kind="hold.place" />}
      >
        <Table
          label="Legal holds"
          rows={holds}
          rowKey={({ subject }) => subjectKey(subject)}
          columns={[
            { header: "Data of", cell: ({ subject }) => subjectKey(subject) },
            { header: "Placed by", cell: ({ by }) => nameOf(by) },
            { header: "Since", secondary: true, cell: ({ time }) => <Time at={time} /> },
            {
              header: mayEdit ? "Change" : "Status",
              numeric: true,
              cell: ({ subject }) =>
                mayEdit ? (
                  <ChangeButton
                    size="sm"
                    change={{ kind: "hold.lift", subject }}
                    label="Lift"
                    title="Lift the legal hold"
                    confirm="Sign and propose"
                  >
                    <p>The data of {subjectKey(subject)} can then be erased.</p>
                  </ChangeButton>
                ) : (
                  <Badge tone="warn">Held</Badge>
                ),
            },
          ]}
          empty={<EmptyState title="Nothing is under legal hold">One admin can place a hold.</EmptyState>}
        />
      </Card>
      <Card
        flush
        title="Erasures"
        description="Backups and earlier exports keep what they held."
        actions={mayEdit && <SubjectButton kind="attachments.erase" />}
      >
        <Table
          label="Erasures"
          rows={erasures}
          rowKey={({ index }) => index}
          columns={[
            { header: "Data of", cell: ({ subject }) => subjectKey(subject) },
            {
              header: "Ordered in",
              cell: ({ index }) => <TextLink href={`/log/${index}`}>Entry {index}</TextLink>,
            },
            {
              header: "When",
              secondary: true,
              cell: ({ time }) => <Time at={time} />,
            },
            {
              header: "Status",
              numeric: true,
              cell: ({ done }) =>
                done ? <Badge tone="good">Erased</Badge> : <Badge tone="warn">Under way</Badge>,
            },
          ]}
          empty={
            <EmptyState title="Nothing has been erased">
              Two admins can erase a former payee’s or person’s data.
            </EmptyState>
          }
        />
      </Card>
      <Live seconds={3} />
    </>
  );
}
