import SCIMMY from "scimmy";
import { z } from "zod";
import { allGroups, linkGroup, setMembers, type Group } from "../../features/directory/groups";
import { createUser, deleteUser, saveUser } from "../../features/directory/save-user";
import { allUsers, type Directory, type User, type UserDetails } from "../../features/directory/users";
import { emailSchema } from "../../kernel/catalogue/names";
import { isRefusal, parseWith, type Refusal } from "../../kernel/refusal";

/** One kind of SCIM resource, over the verbs of `features/directory`. */
export interface Resource<Item extends { id: string }> {
  Schema: typeof SCIMMY.Schemas.User | typeof SCIMMY.Schemas.Group;
  all(directory: Directory): Promise<Item[]>;
  show(item: Item): object;
  /** Gives the new item's id. */
  create(directory: Directory, body: unknown): Promise<string | Refusal>;
  replace(directory: Directory, item: Item, body: unknown): Promise<Refusal | undefined>;
  remove(directory: Directory, item: Item): Promise<Refusal | undefined>;
}

const text = z
  .string()
  .max(256)
  .nullish()
  .transform((given) => given?.trim() || undefined);

const userSchema = z.object({
  userName: z.string().min(1).max(256),
  externalId: text,
  displayName: text,
  name: z.object({ formatted: text, givenName: text, familyName: text }).nullish(),
  emails: z.array(z.object({ value: text, type: text, primary: z.unknown().optional() })).nullish(),
  // Entra ID writes "True" and "False".
  active: z.union([z.boolean(), z.stringbool()]).optional(),
});

function detailsIn(body: unknown, wasActive: boolean): UserDetails | Refusal {
  const user = parseWith(userSchema, body);
  if (isRefusal(user)) return user;
  const { emails, name, active = wasActive, ...rest } = user;
  const main =
    emails?.find(({ primary }) => /^true$/i.test(String(primary))) ??
    emails?.find(({ type }) => type === "work") ??
    emails?.[0];
  const email = [main?.value, user.userName].find((address) => emailSchema.safeParse(address).success);
  return { ...rest, name: name ?? undefined, email, active };
}

const users: Resource<User> = {
  Schema: SCIMMY.Schemas.User,
  all: async (directory) => (await allUsers(directory)).filter(({ isGone }) => !isGone),
  show: ({ id, userName, externalId, displayName, name, email, active }) => ({
    ...{ id, userName, externalId, displayName, name, active },
    emails: email ? [{ value: email, type: "work", primary: true }] : [],
  }),
  async create(directory, body) {
    const details = detailsIn(body, true);
    return isRefusal(details) ? details : createUser(directory, details);
  },
  async replace(directory, user, body) {
    const details = detailsIn(body, user.active);
    return isRefusal(details) ? details : saveUser(directory, user, details);
  },
  remove: (directory, { id }) => deleteUser(directory, id),
};

const groupSchema = z.object({
  displayName: z.string().min(1).max(256),
  members: z
    .array(z.object({ value: z.string() }))
    .nullish()
    .transform((members) => members?.map(({ value }) => value) ?? []),
});

const groups: Resource<Group> = {
  Schema: SCIMMY.Schemas.Group,
  all: allGroups,
  show: (group) => ({ ...group, members: group.members.map((value) => ({ value })) }),
  async create(directory, body) {
    const given = parseWith(groupSchema, body);
    if (isRefusal(given)) return given;
    const group = await linkGroup(directory, given.displayName);
    if (isRefusal(group)) return group;
    // Both directories create a group empty, which must not empty one that the realm already has.
    return (await setMembers(directory, group, [...group.members, ...given.members])) ?? group.id;
  },
  async replace(directory, group, body) {
    const given = parseWith(groupSchema, body);
    return isRefusal(given) ? given : setMembers(directory, group, given.members);
  },
  // Rules name groups, so a group stays and loses its members.
  remove: (directory, group) => setMembers(directory, group, []),
};

export const RESOURCES = new Map<string, Resource<{ id: string }>>([
  ["Users", users],
  ["Groups", groups],
]);
