import { canonical } from "../../kernel/crypto/canonical";
import { NOTHING_TO_REVOKE } from "../../kernel/people/revoke-person";
import { isRefusal, type Refusal } from "../../kernel/refusal";
import type { Role } from "../../kernel/state";
import { attachProfile } from "../changes/drafts";
import { submitDraft } from "../changes/submit-draft";
import { profileOfPerson } from "../people/names";
import { userRecords, type Directory, type UserDetails } from "./users";

// The two ways in which the realm follows its directory: losses at once, and everything else as a draft.

/** Takes a person out of a group or, without one, suspends them. */
export async function revoke({ gateway, tokenDigest }: Directory, person: string, group?: string) {
  const done = await gateway.submit({ command: { kind: "directory.revoke", tokenDigest, person, group } });
  return isRefusal(done) && done.code !== NOTHING_TO_REVOKE ? done : undefined;
}

export async function draft(
  { gateway }: Directory,
  change: { kind: string; id: string },
  options: Parameters<typeof submitDraft>[3] = {},
): Promise<Refusal | undefined> {
  const topic = `${change.kind} ${change.id}`;
  const drafted = await submitDraft(gateway, { of: "directory", id: "scim" }, change, { ...options, topic });
  return isRefusal(drafted) ? drafted : undefined;
}

const nameIn = ({ displayName, name = {}, userName }: UserDetails) =>
  displayName || name.formatted || [name.givenName, name.familyName].join(" ").trim() || userName;

/** Drafts what the directory wants of a person and the realm does not have. */
export async function draftAdditions(directory: Directory, id: string): Promise<Refusal | undefined> {
  const { gateway } = directory;
  // The version is read first, so that a revocation which comes after the record is read overtakes the draft.
  const { person, replaces } = await gateway.read(({ people, versions }) => ({
    person: people.has(id) ? { ...people.get(id)! } : undefined,
    replaces: versions.get(`person ${id}`) ?? 0,
  }));
  const { details, asked = [], isGone } = (await userRecords.get(gateway, id)) ?? {};
  if (isGone || details?.active === false || (!person && !details)) return undefined;

  const held = person && (await profileOfPerson(gateway, person));
  const wanted = details ? { name: nameIn(details), email: details.email ?? held?.email } : held!;
  const isAsHeld = held !== undefined && canonical(held) === canonical(wanted);
  const groups = [...new Set([...(person?.groups ?? []), ...asked])];
  if (isAsHeld && groups.length === person!.groups.length) return undefined;

  const profile = isAsHeld ? undefined : attachProfile(gateway.crypto, "person", wanted);
  if (isRefusal(profile)) return profile;
  // A group is of no use to somebody with no role. The directory never asks for any other.
  const roles: Role[] = person?.roles.length ? person.roles : groups.length > 0 ? ["approver"] : [];
  const kind = person ? "person.update" : "person.enrol";
  const change = { kind, id, profile: profile?.digest ?? person!.profile, roles, groups };
  return draft(directory, change, { attachments: profile ? [profile] : [], replaces });
}
