import { ChangeButton } from "@/components/signing/change-button";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { DescriptionList, Detail } from "@/components/ui/description-list";
import { EmptyState } from "@/components/ui/empty-state";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { Table } from "@/components/ui/table";
import { UntrustedText } from "@/components/ui/untrusted-text";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { listGroups, readPerson, type PersonView } from "@/lib/features/people";
import { InviteKey } from "../invite";
import { groupNames, KEY_KINDS, roleNames } from "../wording";
import { EditPerson } from "./edit-person";

export const metadata = { title: "Person" };

function SuspendOrReinstate({ id, name, suspended }: PersonView) {
  if (suspended) {
    return (
      <ChangeButton
        change={{ kind: "person.reinstate", id }}
        label="Reinstate"
        title={`Reinstate ${name}?`}
        confirm="Sign and propose"
      >
        <p>Once a second admin signs, their keys count again. Their earlier sessions and votes stay void.</p>
      </ChangeButton>
    );
  }
  return (
    <ChangeButton
      variant="danger"
      withReason
      change={{ kind: "person.suspend", id }}
      label="Suspend"
      title={`Suspend ${name}?`}
      confirm="Sign and suspend"
    >
      <p>
        Their sessions end at once, and so do their votes on intents that are still held and the changes that
        they have proposed. Their agents keep working. Reinstating them takes two admins.
      </p>
    </ChangeButton>
  );
}

export default async function PersonPage({ params }: { params: Promise<{ id: string }> }) {
  const { gateway, caller } = await signedIn();
  const person = unwrapOrRedirect(await readPerson(gateway, caller, (await params).id));
  const groups = unwrapOrRedirect(await listGroups(gateway, caller));
  const { id, name, mayEdit } = person;

  return (
    <>
      <PageHeader
        title={name}
        badge={person.suspended && <Badge tone="bad">Suspended</Badge>}
        back={mayEdit || id !== caller.person ? { href: "/people", label: "People" } : undefined}
        actions={
          mayEdit && (
            <>
              <EditPerson person={person} groups={groups} />
              <SuspendOrReinstate {...person} />
            </>
          )
        }
      />
      {person.suspendedFor && (
        <Notice tone="bad" title="Why they are suspended">
          <UntrustedText text={person.suspendedFor} />
        </Notice>
      )}
      <Card title="Details">
        <DescriptionList>
          <Detail term="Id">{id}</Detail>
          <Detail term="Email">{person.email ?? "None"}</Detail>
          <Detail term="Roles">{roleNames(person.roles) || "None"}</Detail>
          <Detail term="Groups">{groupNames(groups, person.groups) || "None"}</Detail>
          <Detail term="Answers for">{person.agents.join(", ") || "No agents"}</Detail>
        </DescriptionList>
      </Card>
      <Card
        flush
        title="Keys"
        description="A new key starts with an admin’s invitation and counts once two admins have signed for it."
        actions={mayEdit && <InviteKey id={id} name={name} />}
      >
        <Table
          label="Keys"
          rows={person.keys}
          rowKey={({ code }) => code}
          columns={[
            { header: "Kind", cell: ({ kind }) => KEY_KINDS[kind] },
            { header: "Code", cell: ({ code }) => <code>{code}</code> },
          ]}
          empty={<EmptyState title="No key yet">Without one, this person can sign nothing.</EmptyState>}
        />
      </Card>
    </>
  );
}
