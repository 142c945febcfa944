import { readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import type { Profile } from "../../formats/entries/profile-schemas";
import { hasRole } from "../../kernel/lookup";
import { isRefusal, refuse, type Refusal } from "../../kernel/refusal";
import type { PersonKey } from "../../kernel/signing/signature";
import type { Group, Person, RealmState } from "../../kernel/state";
import { keyCode } from "./key-code";
import { profileOfPerson } from "./names";

export interface PersonView extends Omit<Person, "keys">, Profile<"person"> {
  keys: { kind: PersonKey["kind"]; code: string }[];
  /** The index of the entry that last changed them. */
  version: number;
}

export interface GroupView extends Group {
  members: string[];
  version: number;
}

function standingOf({ crypto }: Gateway, { versions }: RealmState, person: Person) {
  const keys = [...person.keys.values()].map(({ kind, key }) => ({ kind, code: keyCode(crypto, key) }));
  return { ...person, keys, version: versions.get(`person ${person.id}`) ?? 0 };
}

export async function listPeople(gateway: Gateway, caller: PersonCaller): Promise<PersonView[] | Refusal> {
  const people = await readAs(gateway, caller, ["admin", "auditor"], (state) =>
    [...state.people.values()].map((person) => standingOf(gateway, state, person)),
  );
  if (isRefusal(people)) return people;
  return Promise.all(
    people.map(async (person) => ({ ...person, ...(await profileOfPerson(gateway, person)) })),
  );
}

/** Anybody may read themselves. */
export async function readPerson(gateway: Gateway, caller: PersonCaller, id: string) {
  const found = await readAs(
    gateway,
    caller,
    id === caller.person ? "anyone" : ["admin", "auditor"],
    (state, reader) => {
      const person = state.people.get(id);
      if (!person) return refuse("absent", "not_found", "There is no such person");
      const agents = [...state.agents.values()].filter(
        (agent) => agent.owner === id && agent.root === agent.id,
      );
      return {
        ...standingOf(gateway, state, person),
        agents: agents.map(({ name }) => name),
        mayEdit: hasRole(reader, "admin"),
      };
    },
  );
  return isRefusal(found) ? found : { ...found, ...(await profileOfPerson(gateway, found)) };
}

export function listGroups(gateway: Gateway, caller: PersonCaller): Promise<GroupView[] | Refusal> {
  return readAs(gateway, caller, "anyone", ({ groups, people, versions }) =>
    [...groups.values()].map((group) => ({
      ...group,
      members: [...people.values()].filter((each) => each.groups.includes(group.id)).map(({ id }) => id),
      version: versions.get(`group ${group.id}`) ?? 0,
    })),
  );
}
