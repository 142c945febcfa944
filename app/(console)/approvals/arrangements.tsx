import { ChangeButton } from "@/components/signing/change-button";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { DescriptionList, Detail } from "@/components/ui/description-list";
import { EmptyState } from "@/components/ui/empty-state";
import { Table, type Column } from "@/components/ui/table";
import { formatDay } from "@/components/ui/time-format";
import type { SignedIn } from "@/lib/doors/auth/signed-in";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { personNames } from "@/lib/features/people";
import { readAs } from "@/lib/features/realm";
import type { DeputyAssignment } from "@/lib/kernel/approvals/state";
import { hasRole } from "@/lib/kernel/lookup";
import { formatWait } from "./figures-table";
import { EditEscalation, NewCover } from "./forms";

export async function Arrangements({ gateway, caller }: SignedIn) {
  const { covers, approvers, groups, group, version, approvalMs, mayEdit } = unwrapOrRedirect(
    await readAs(gateway, caller, ["admin", "auditor"], (state, person, time) => ({
      covers: [...state.deputies.values()]
        .filter(({ until }) => until > time)
        .map((cover) => ({ ...cover, active: cover.from <= time })),
      approvers: [...state.people.values()].filter((one) => hasRole(one, "approver")).map(({ id }) => id),
      groups: [...state.groups.values()].map(({ id, name }) => ({ value: id, label: name })),
      group: state.escalationGroup,
      version: state.versions.get("escalation") ?? 0,
      approvalMs: state.settings.approvalSeconds * 1000,
      mayEdit: hasRole(person, "admin"),
    })),
  );
  const nameOf = await personNames(gateway);
  const columns: Column<DeputyAssignment & { active: boolean }>[] = [
    {
      header: "Away",
      cell: ({ absent, active }) => (
        <>
          {nameOf(absent)} {active && <Badge tone="accent">Now</Badge>}
        </>
      ),
    },
    { header: "Covered by", cell: ({ deputy }) => nameOf(deputy) },
    { header: "Days", cell: ({ from, until }) => `${formatDay(from)} to ${formatDay(until - 1)}` },
  ];
  if (mayEdit) {
    columns.push({
      header: "Action",
      numeric: true,
      cell: ({ absent, deputy }) => (
        <ChangeButton
          size="sm"
          label="End"
          title="End this cover?"
          confirm="Sign and end"
          change={{ kind: "cover.end", absent }}
        >
          <p>
            {nameOf(deputy)} can no longer approve for {nameOf(absent)}. Approvals already given stand.
          </p>
        </ChangeButton>
      ),
    });
  }
  return (
    <div className="grid items-start gap-5 xl:grid-cols-[3fr_2fr]">
      <Card
        flush
        title="Cover during absence"
        actions={
          mayEdit && <NewCover approvers={approvers.map((id) => ({ value: id, label: nameOf(id) }))} />
        }
      >
        <Table
          label="Cover"
          columns={columns}
          rows={covers}
          rowKey={({ absent }) => absent}
          empty={
            <EmptyState title="Nobody is covered">
              A deputy approves with the absent person’s groups and signing limits.
            </EmptyState>
          }
        />
      </Card>
      <Card title="When nobody votes" actions={mayEdit && <EditEscalation {...{ group, groups, version }} />}>
        <DescriptionList>
          <Detail term={`After ${formatWait(approvalMs / 2)}`}>Approvers are reminded</Detail>
          <Detail term={`After ${formatWait(approvalMs * 0.75)}`}>
            Admins are alerted
            {group && `, and ${groups.find(({ value }) => value === group)!.label} may approve`}
          </Detail>
          <Detail term={`After ${formatWait(approvalMs)}`}>It expires</Detail>
        </DescriptionList>
      </Card>
    </div>
  );
}
