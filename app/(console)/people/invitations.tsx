"use client";

import { useRouter } from "next/navigation";
import { useChange } from "@/components/signing/use-change";
import { Badge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { DialogActions, DialogButton } from "@/components/ui/dialog";
import { TextField } from "@/components/ui/field";
import { Form, SubmitButton } from "@/components/ui/form";
import { Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import type { InvitationView } from "@/lib/features/people";
import { cancelInvitation, draftEnrolment } from "./actions";

const PURPOSES = { enrol: "To join", add: "A further key", replace: "A replacement key" };

function NextStep({ id, name, answered, change: proposed }: InvitationView) {
  const router = useRouter();
  const change = useChange();
  if (proposed) {
    return (
      <ButtonLink size="sm" href={`/changes/${proposed}`}>
        See the change
      </ButtonLink>
    );
  }
  return (
    <div className="flex flex-wrap justify-end gap-2">
      {answered && (
        <DialogButton
          size="sm"
          variant="primary"
          label="Confirm key"
          title={`Confirm ${name}’s key`}
          description="Ask them, in person or on a call, for the code on their screen."
        >
          <Form submit={async (data) => change(await draftEnrolment(id, String(data.get("code"))))}>
            <TextField
              name="code"
              label="Key code"
              placeholder="0000-0000-0000-0000"
              autoComplete="off"
              mono
              required
            />
            <DialogActions>
              <SubmitButton>Sign and propose</SubmitButton>
            </DialogActions>
          </Form>
        </DialogButton>
      )}
      <Form submit={async () => (await cancelInvitation(id)) ?? router.refresh()}>
        <SubmitButton size="sm" variant="secondary">
          Withdraw
        </SubmitButton>
      </Form>
    </div>
  );
}

function Progress({ answered, change }: InvitationView) {
  if (change) return <Badge tone="warn">Needs a second admin</Badge>;
  return answered ? <Badge tone="accent">Key made</Badge> : <Badge>Not answered</Badge>;
}

export function Invitations({ invitations, mayEdit }: { invitations: InvitationView[]; mayEdit: boolean }) {
  return (
    <Card flush title="Invitations">
      <Table
        label="Invitations"
        rows={invitations}
        rowKey={({ id }) => id}
        columns={[
          { header: "Person", cell: ({ name }) => name },
          { header: "For", secondary: true, cell: ({ request }) => PURPOSES[request.purpose] },
          {
            header: "Expires",
            secondary: true,
            cell: ({ expires }) => <Time at={expires} format="relative" />,
          },
          { header: "Status", cell: (row) => <Progress {...row} /> },
          ...(mayEdit
            ? [{ header: "Next step", numeric: true, cell: (row: InvitationView) => <NextStep {...row} /> }]
            : []),
        ]}
      />
    </Card>
  );
}
