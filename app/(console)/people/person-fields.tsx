import { Checkbox, Fieldset, TextField } from "@/components/ui/field";
import type { PersonView } from "@/lib/features/people";
import type { Group, Role } from "@/lib/kernel/state";

const ROLE_LABELS: Record<Role, string> = {
  admin: "Admin: signs grants, rules and people",
  approver: "Approver: decides held intents",
  auditor: "Auditor: reads and verifies everything",
};

export function personIn(data: FormData) {
  const typed = (name: string) => String(data.get(name) ?? "").trim();
  const [roles, groups] = [data.getAll("role"), data.getAll("group")];
  return { id: typed("id"), name: typed("name"), email: typed("email") || undefined, roles, groups };
}

export function PersonFields({ person, groups }: { person?: PersonView; groups: Group[] }) {
  return (
    <>
      <TextField name="name" label="Name" defaultValue={person?.name} required />
      {person ? (
        <input type="hidden" name="id" value={person.id} />
      ) : (
        <TextField
          name="id"
          label="Short id"
          hint="It stays in the log for good, so initials may be best."
          required
        />
      )}
      <TextField
        name="email"
        type="email"
        label="Email (optional)"
        hint="For single sign-on and notifications."
        defaultValue={person?.email}
      />
      <Fieldset name="roles" label="Roles">
        {Object.entries(ROLE_LABELS).map(([role, label]) => (
          <Checkbox
            key={role}
            name="role"
            value={role}
            label={label}
            defaultChecked={person?.roles.includes(role as Role)}
          />
        ))}
      </Fieldset>
      <Fieldset
        name="groups"
        label="Groups"
        hint="An approver can decide only what is held for one of their groups."
      >
        {groups.map(({ id, name }) => (
          <Checkbox
            key={id}
            name="group"
            value={id}
            label={name}
            defaultChecked={person?.groups.includes(id)}
          />
        ))}
      </Fieldset>
    </>
  );
}
