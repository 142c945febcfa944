import { Card } from "@/components/ui/card";
import { Table, type Column } from "@/components/ui/table";
import type { GroupView, PersonView } from "@/lib/features/people";
import { EditGroup, NewGroup } from "./edit-group";
import { limitsText } from "./wording";

export function Groups({
  groups,
  people,
  mayEdit,
}: {
  groups: GroupView[];
  people: PersonView[];
  mayEdit: boolean;
}) {
  const membersOf = ({ members }: GroupView) =>
    people.filter(({ id }) => members.includes(id)).map(({ name }) => name);
  const columns: Column<GroupView>[] = [
    { header: "Group", cell: ({ name }) => <span className="font-medium">{name}</span> },
    { header: "Id", secondary: true, cell: ({ id }) => <code>{id}</code> },
    { header: "Signing limits", cell: limitsText },
    { header: "Members", secondary: true, cell: (group) => membersOf(group).join(", ") || "None" },
  ];
  if (mayEdit)
    columns.push({ header: "Change", numeric: true, cell: (group) => <EditGroup group={group} /> });
  return (
    <Card
      flush
      title="Groups"
      description="A rule holds an intent for a group. A member’s approval counts up to the group’s signing limit."
      actions={mayEdit && <NewGroup taken={groups.map(({ id }) => id)} />}
    >
      <Table label="Groups" rows={groups} rowKey={({ id }) => id} columns={columns} />
    </Card>
  );
}
