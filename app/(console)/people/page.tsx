import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Filters, SearchFilter, SelectFilter } from "@/components/ui/filters";
import { Live } from "@/components/ui/live";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { pageOf, Pager } from "@/components/ui/pager";
import { readQuery, type SearchParams } from "@/components/ui/query";
import { Table } from "@/components/ui/table";
import { TextLink } from "@/components/ui/text-link";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { currentHost } from "@/lib/doors/server/host";
import { listGroups, listInvitations, listPeople } from "@/lib/features/people";
import { foldText } from "@/lib/kernel/catalogue/sealed-action";
import { ROLES } from "@/lib/kernel/state";
import { Directory } from "./directory";
import { Groups } from "./groups";
import { Invitations } from "./invitations";
import { InvitePerson } from "./invite";
import { groupNames, roleNames } from "./wording";

export const metadata = { title: "People" };

export default async function PeoplePage({ searchParams }: { searchParams: SearchParams }) {
  const { gateway, caller } = await signedIn("admin", "auditor");
  const query = await readQuery(searchParams);
  const people = unwrapOrRedirect(await listPeople(gateway, caller));
  const groups = unwrapOrRedirect(await listGroups(gateway, caller));
  const invitations = unwrapOrRedirect(await listInvitations(gateway, caller));
  const admins = people.filter(({ roles, suspended }) => roles.includes("admin") && !suspended);
  const mayEdit = admins.some(({ id }) => id === caller.person);
  const matching = people.filter(
    ({ id, name, email = "", roles }) =>
      foldText(`${id} ${name} ${email}`).includes(foldText(query.q ?? "")) &&
      (!query.role || roles.some((role) => role === query.role)),
  );
  const { rows, next } = pageOf(matching, ({ id }) => id, query.cursor);

  return (
    <>
      <PageHeader
        title="People"
        description="Who may sign, and with which keys."
        actions={mayEdit && <InvitePerson groups={groups} />}
      />
      {admins.length < 2 && (
        <Notice tone="warn" title="Only one admin is active">
          Nothing can be countersigned. Propose reinstating another admin, and complete it with the recovery
          key.
        </Notice>
      )}
      {invitations.length > 0 && <Invitations invitations={invitations} mayEdit={mayEdit} />}
      <Filters>
        <SearchFilter label="Search people" />
        <SelectFilter
          name="role"
          label="Role"
          options={ROLES.map((value) => ({ value, label: roleNames([value]) }))}
        />
      </Filters>
      <Card flush>
        <Table
          label="People"
          rows={rows}
          rowKey={({ id }) => id}
          columns={[
            {
              header: "Name",
              cell: ({ id, name }) => (
                <TextLink quiet href={`/people/${id}`}>
                  {name}
                </TextLink>
              ),
            },
            { header: "Roles", cell: ({ roles }) => roleNames(roles) },
            { header: "Groups", secondary: true, cell: (person) => groupNames(groups, person.groups) },
            { header: "Keys", secondary: true, numeric: true, cell: ({ keys }) => keys.length },
            {
              header: "Status",
              cell: ({ suspended }) =>
                suspended ? <Badge tone="bad">Suspended</Badge> : <Badge tone="good">Active</Badge>,
            },
          ]}
          empty={<EmptyState title="Nobody matches">Try another name, or any role.</EmptyState>}
        />
        <Pager query={query} next={next} />
      </Card>
      <Groups groups={groups} people={people} mayEdit={mayEdit} />
      <Directory
        url={`${currentHost().url}/scim/${gateway.id}/v2`}
        isSet={gateway.peek().directory !== undefined}
        mayEdit={mayEdit}
      />
      <Live seconds={5} />
    </>
  );
}
