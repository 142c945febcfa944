import { RECOVERY_SIGNER } from "../../kernel/people/changes";
import { refuse, type Refusal } from "../../kernel/refusal";
import { draft, draftAdditions, revoke } from "./follow";
import { allUsers, emptyRecord, userRecords, type Directory, type User, type UserDetails } from "./users";

/** The nearest thing to `text` that can be an id. */
export const idFrom = (text: string) =>
  text
    .toLowerCase()
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .match(/[a-z0-9]+/g)
    ?.join("-")
    .slice(0, 48);

const isAlike = (left: string | undefined, right: string | undefined) =>
  left !== undefined && left.toLowerCase() === right?.toLowerCase();

export async function saveUser(
  directory: Directory,
  before: Pick<User, "id" | "active">,
  details: UserDetails,
): Promise<Refusal | undefined> {
  const { gateway } = directory;
  const { id } = before;
  const save = () =>
    userRecords.update(gateway, id, (record) => ({ ...(record ?? emptyRecord(id)), details, isGone: false }));
  if (!details.active) {
    // A directory that reads back `active: false` does not try again, so that is saved only once it is so.
    const refused = await revoke(directory, id);
    if (!refused) await save();
    return refused;
  }
  const returns = !before.active && (await gateway.read(({ people }) => people.get(id)?.suspended));
  const refused = returns ? await draft(directory, { kind: "person.reinstate", id }) : undefined;
  if (refused) return refused;
  await save();
  return draftAdditions(directory, id);
}

/** A new user is the person who has their address, if there is one. Gives the id. */
export async function createUser(directory: Directory, details: UserDetails): Promise<string | Refusal> {
  const users = await allUsers(directory);
  const same = users.filter(
    ({ userName, email }) => isAlike(userName, details.userName) || isAlike(email, details.email),
  );
  if (same.length > 1 || same[0]?.isLinked)
    return refuse("conflict", "already_exists", "Another user has this userName or email address");
  if (same[0]) return (await saveUser(directory, same[0], details)) ?? same[0].id;

  const { gateway } = directory;
  const stem = idFrom(details.userName.split("@")[0]!) ?? "person";
  const taken = new Set([RECOVERY_SIGNER, ...(await gateway.read(({ people }) => [...people.keys()]))]);
  for (let count = 1; ; count++) {
    const id = count === 1 ? stem : `${stem}-${count}`;
    if (taken.has(id)) continue;
    // Claimed under the records' lock, since a directory sends many users at once.
    const claimed = await userRecords.update(gateway, id, (record) =>
      record ? refuse("conflict", "already_exists", "This id is taken") : { ...emptyRecord(id), details },
    );
    if ("refused" in claimed) continue;
    const refused = await draftAdditions(directory, id);
    if (refused) await userRecords.remove(gateway, id);
    return refused ?? id;
  }
}

/** A person is never removed from a realm, so they are suspended, and the directory's details are forgotten. */
export async function deleteUser(directory: Directory, id: string): Promise<Refusal | undefined> {
  const refused = await revoke(directory, id);
  if (!refused) await userRecords.put(directory.gateway, id, { ...emptyRecord(id), isGone: true });
  return refused;
}
