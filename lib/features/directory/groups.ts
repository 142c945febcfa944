import { refuse, type Refusal } from "../../kernel/refusal";
import { draft, draftAdditions, revoke } from "./follow";
import { idFrom } from "./save-user";
import { allUsers, emptyRecord, userRecords, type Directory } from "./users";

export interface Group {
  id: string;
  displayName: string;
  /** Only those whom the directory can see, so that it removes nobody whom it could not have listed. */
  members: string[];
}

export async function allGroups(directory: Directory): Promise<Group[]> {
  const users = (await allUsers(directory)).filter(({ isGone }) => !isGone);
  const groups = await directory.gateway.read((state) => [...state.groups.values()]);
  return groups.map(({ id, name }) => ({
    id,
    displayName: name,
    members: users.filter((user) => user.groups.includes(id)).map((user) => user.id),
  }));
}

/** Removals come first, so that no fault in an addition can hold one up. */
export async function setMembers(
  directory: Directory,
  { id: group, members }: Group,
  wanted: string[],
): Promise<Refusal | undefined> {
  const ask = (id: string, isIn: boolean) =>
    userRecords.update(directory.gateway, id, (found) => {
      const record = found ?? emptyRecord(id);
      const others = record.asked.filter((other) => other !== group);
      return { ...record, asked: isIn ? [...others, group] : others };
    });
  const [present, kept] = [new Set(members), new Set(wanted)];
  const left = members.filter((id) => !kept.has(id));
  for (const id of left) {
    const refused = await revoke(directory, id, group);
    if (refused) return refused;
    await ask(id, false);
  }
  // The revocation overtook whatever else was drafted for them.
  for (const id of left) await draftAdditions(directory, id);

  const known = new Set((await allUsers(directory)).flatMap(({ id, isGone }) => (isGone ? [] : id)));
  for (const id of [...kept].filter((one) => !present.has(one))) {
    if (!known.has(id)) return refuse("invalid", "not_found", `There is no user ${id}`);
    await ask(id, true);
    const refused = await draftAdditions(directory, id);
    if (!refused) continue;
    await ask(id, false);
    return refused;
  }
  return undefined;
}

/** The realm's group of this name. One that it lacks is drafted, with no power to approve any amount. */
export async function linkGroup(directory: Directory, name: string): Promise<Group | Refusal> {
  const groups = await allGroups(directory);
  const id = idFrom(name) ?? "group";
  const group =
    groups.find(({ displayName }) => displayName.toLowerCase() === name.toLowerCase()) ??
    groups.find((other) => other.id === id);
  if (group) return group;
  const change = { kind: "group.set", id, name, signingLimits: [] };
  return (
    (await draft(directory, change)) ??
    refuse(
      "conflict",
      "group_pending",
      "The group waits for two admins in Procura. Send it again once they have signed",
    )
  );
}
