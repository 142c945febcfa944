import { Notice } from "@/components/ui/notice";
import { unwrapOrRedirect } from "@/lib/doors/auth/unwrap-or-redirect";
import { listGroups, readPerson, type PersonView } from "@/lib/features/people";
import { keyCode } from "@/lib/features/people/browser";
import { profileIn, type Profile } from "@/lib/formats/entries/profile-schemas";
import { isRefusal } from "@/lib/kernel/refusal";
import type { PersonKey } from "@/lib/kernel/signing/signature";
import type { Group, Person } from "@/lib/kernel/state";
import { BeforeAfter } from "../changes/views/before-after";
import type { ChangeProps, ChangeViews } from "../changes/views/change-view";
import { groupNames, KEY_KINDS, limitsText, roleNames } from "./wording";

const factsOf = (person: Partial<Profile<"person">> & Pick<Person, "roles" | "groups">, groups: Group[]) => ({
  Name: person.name,
  Email: person.email,
  Roles: roleNames(person.roles),
  Groups: groupNames(groups, person.groups),
});

const keysText = (keys: PersonView["keys"]) =>
  keys.map(({ kind, code }) => `${KEY_KINDS[kind]} ${code}`).join("\n");

const describe = ({ gateway }: Pick<ChangeProps, "gateway">, { kind, key }: PersonKey) => ({
  kind,
  code: keyCode(gateway.crypto, key),
});

const checkTheCode = (
  <Notice tone="warn" title="Check the new key’s code with its owner yourself">
    Whoever holds this key will act as them. One admin’s word for it is not enough.
  </Notice>
);

async function PersonChange(props: ChangeProps<"person.enrol" | "person.update">) {
  const { change, attachments, gateway, caller } = props;
  const groups = unwrapOrRedirect(await listGroups(gateway, caller));
  const before = await readPerson(gateway, caller, change.id);
  const content = attachments[change.profile];
  const after = factsOf({ ...change, ...(content && profileIn<"person">(content)) }, groups);
  const key = change.kind === "person.enrol" ? change.key : undefined;
  return (
    <>
      {key && checkTheCode}
      <BeforeAfter
        title="Person"
        before={isRefusal(before) ? undefined : factsOf(before, groups)}
        after={key ? { ...after, Key: keysText([describe(props, key)]) } : after}
      />
    </>
  );
}

async function KeyChange(props: ChangeProps<"person.key">) {
  const { change, gateway, caller } = props;
  const { name, keys } = unwrapOrRedirect(await readPerson(gateway, caller, change.id));
  const after = [...(change.replace ? [] : keys), describe(props, change.key)];
  return (
    <>
      {checkTheCode}
      <BeforeAfter title={name} before={{ Keys: keysText(keys) }} after={{ Keys: keysText(after) }} />
    </>
  );
}

async function Reinstatement({ change, gateway, caller }: ChangeProps<"person.reinstate">) {
  const person = unwrapOrRedirect(await readPerson(gateway, caller, change.id));
  const facts = {
    ...factsOf(person, unwrapOrRedirect(await listGroups(gateway, caller))),
    Keys: keysText(person.keys),
  };
  const status = person.suspended ? "Suspended" : "Active";
  return (
    <BeforeAfter
      title="Person"
      before={{ Status: status, "Suspended because": person.suspendedFor, ...facts }}
      after={{ Status: "Active", ...facts }}
    />
  );
}

async function GroupChange({ change, gateway, caller }: ChangeProps<"group.set">) {
  const before = unwrapOrRedirect(await listGroups(gateway, caller)).find(({ id }) => id === change.id);
  const facts = (group: Group) => ({ Name: group.name, "Signing limits": limitsText(group) });
  return <BeforeAfter title="Group" before={before && facts(before)} after={facts(change)} />;
}

function DirectoryChange({ change, gateway }: ChangeProps<"directory.set">) {
  const before = gateway.peek().directory;
  return (
    <>
      <Notice tone="warn" title="Check that only the directory has the token">
        Whoever holds it can read people’s names and addresses, suspend all but the last admin, and take
        anybody out of a group. It can give no authority.
      </Notice>
      <BeforeAfter
        title="Directory"
        before={before && { "Digest of its token": before.tokenDigest }}
        after={{ "Digest of its token": change.tokenDigest }}
      />
    </>
  );
}

export const PEOPLE_VIEWS = {
  "directory.set": {
    shows: ["tokenDigest"],
    title: () => "Set the directory’s token",
    Body: DirectoryChange,
  },
  "directory.remove": { shows: [], title: () => "Disconnect the directory" },
  "person.enrol": {
    shows: ["id", "profile", "roles", "groups", "key"],
    title: async ({ id }, nameOf) => `Enrol ${await nameOf("person", id)}`,
    Body: PersonChange,
  },
  "person.update": {
    shows: ["id", "profile", "roles", "groups"],
    title: async ({ id }, nameOf) => `Change the details or roles of ${await nameOf("person", id)}`,
    Body: PersonChange,
  },
  "person.key": {
    shows: ["id", "key", "replace"],
    title: async ({ id, replace }, nameOf) =>
      replace
        ? `Replace the keys of ${await nameOf("person", id)}`
        : `Add a key for ${await nameOf("person", id)}`,
    Body: KeyChange,
  },
  "person.suspend": {
    shows: ["id"],
    title: async ({ id }, nameOf) => `Suspend ${await nameOf("person", id)}`,
  },
  "person.reinstate": {
    shows: ["id"],
    title: async ({ id }, nameOf) => `Reinstate ${await nameOf("person", id)}`,
    Body: Reinstatement,
  },
  "group.set": {
    shows: ["id", "name", "signingLimits"],
    title: ({ id, name }) => `Set the group “${name}” (${id})`,
    Body: GroupChange,
  },
} satisfies Partial<ChangeViews>;
