import { PROFILE_SCHEMAS } from "../../../formats/entries/profile-schemas";
import { idSchema } from "../../../kernel/catalogue/names";
import { newPersonSchema } from "../../../kernel/people/changes";
import { byId, defineSection, isSame, named, noteKept, unlisted } from "../section";

const { roles, groups } = newPersonSchema.shape;
const personSchema = PROFILE_SCHEMAS.person
  .partial()
  .extend({ roles: roles.default([]), groups: groups.default([]) });

const standingOf = (person: { profile: string; roles: string[]; groups: string[] }) => [
  person.profile,
  person.roles.toSorted(),
  person.groups.toSorted(),
];

/** A person who is enrolled from the file has no key until they are invited. */
export const people = defineSection({
  schema: named(idSchema, personSchema),
  compare(wanted, realm) {
    noteKept(realm, "people", unlisted(realm.state.people.keys(), wanted));
    // New admins come before old ones go, since a realm never has fewer than two.
    const rank = (id: string) => (wanted[id]!.roles.includes("admin") ? 0 : 1);
    for (const id of Object.keys(wanted).sort((first, second) => rank(first) - rank(second))) {
      const { name, email, roles, groups } = wanted[id]!;
      const held = realm.state.people.get(id);
      if (!name && (!held || email)) throw realm.fault([id], "Give this person's `name`");
      const profile = name ? realm.attach("person", { name, email }, held?.profile) : held!.profile;
      const person = { id, profile, roles, groups };
      if (!isSame(held && standingOf(held), standingOf(person)))
        realm.add({ kind: held ? "person.update" : "person.enrol", ...person }, [id]);
    }
  },
  write: (realm) =>
    byId(realm.state.people.values(), ({ profile, roles, groups }) => ({
      ...realm.profile("person", profile),
      roles,
      groups,
    })),
});
