import type { Gateway } from "../../engine/gateway";
import { refuse, type Refusal } from "../../kernel/refusal";
import { accessRecords, NEVER } from "../people/access-records";
import { profileOfPerson } from "../people/names";

/** A directory whose token has been checked. */
export interface Directory {
  gateway: Gateway;
  tokenDigest: string;
}

export async function directoryOf(gateway: Gateway, token: string): Promise<Directory | Refusal> {
  const tokenDigest = gateway.crypto.digest(token);
  return token && (await gateway.read(({ directory }) => directory?.tokenDigest === tokenDigest))
    ? { gateway, tokenDigest }
    : refuse(
        "unauthenticated",
        "bad_directory_token",
        "Send Authorization: Bearer with the directory's token",
      );
}

/** What the directory says of somebody. It confers nothing: the realm's people change only by entries. */
export interface UserDetails {
  userName: string;
  externalId?: string | undefined;
  displayName?: string | undefined;
  name?: Record<string, string | undefined> | undefined;
  email?: string | undefined;
  active: boolean;
}

export interface User extends UserDetails {
  /** The person's id, or the one that they will have. */
  id: string;
  /** Those that they are in, and those that the directory has asked for. */
  groups: string[];
  /** The directory has deleted them. */
  isGone?: boolean;
  /** The directory has written about them. Until then their details are the realm's. */
  isLinked: boolean;
}

/** Kept outside the log, so that a directory finds what it sent while that waits for signatures. */
export const userRecords = accessRecords<{
  id: string;
  details?: UserDetails | undefined;
  asked: string[];
  isGone?: boolean;
  expires: number;
}>("directory-user");

export const emptyRecord = (id: string) => ({ id, asked: [], expires: NEVER });

/** Everybody whom the directory has sent, and each person with an email address, in order of id. */
export async function allUsers({ gateway }: Directory): Promise<User[]> {
  const records = new Map((await userRecords.list(gateway)).map((record) => [record.id, record]));
  const people = await gateway.read(
    (state) => new Map([...state.people].map(([id, one]) => [id, { ...one }])),
  );
  const users: User[] = [];
  for (const id of [...new Set([...people.keys(), ...records.keys()])].sort()) {
    const person = people.get(id);
    const { details, asked = [], isGone = false } = records.get(id) ?? {};
    const standing = { id, isGone, groups: [...new Set([...(person?.groups ?? []), ...asked])] };
    if (details) users.push({ ...details, ...standing, isLinked: true });
    if (details || !person) continue;
    const { name, email } = await profileOfPerson(gateway, person);
    const active = !person.suspended;
    if (email)
      users.push({ userName: email, email, displayName: name, active, ...standing, isLinked: false });
  }
  return users;
}
