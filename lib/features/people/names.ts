import type { Gateway } from "../../engine/gateway";
import { profileIn, type Profile } from "../../formats/entries/profile-schemas";
import type { Person } from "../../kernel/state";

/** Once their details have been erased, a person is known by their id alone. */
export async function profileOfPerson(
  gateway: Gateway,
  { id, profile }: Pick<Person, "id" | "profile">,
): Promise<Profile<"person">> {
  const content = await gateway.profile(profile);
  return content === undefined ? { name: id } : profileIn<"person">(content);
}

/** Looks up anybody's name by their id. For a caller who has already been let in. */
export async function personNames(gateway: Gateway): Promise<(id: string) => string> {
  const people = await gateway.read((state) =>
    [...state.people.values()].map(({ id, profile }) => ({ id, profile })),
  );
  const names = new Map<string, string>();
  for (const person of people) names.set(person.id, (await profileOfPerson(gateway, person)).name);
  return (id) => names.get(id) ?? id;
}
