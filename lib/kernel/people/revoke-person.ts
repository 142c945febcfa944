import { z } from "zod";
import { changeDefinition, partsOf, type Change } from "../all-changes";
import { digestSchema, idSchema } from "../catalogue/names";
import { defineCommand } from "../command";
import { refuse, type Refusal } from "../refusal";
import { adminsAbleToSign } from "../settings/set-settings";
import { lapseOfChange, pendingChanges } from "../signing/pending";
import { makeChange } from "../signing/sign-change";
import type { RealmState } from "../state";

export const NOTHING_TO_REVOKE = "nothing_to_revoke";

const schema = z.strictObject({
  kind: z.literal("directory.revoke"),
  /** Of the token that the directory presented. */
  tokenDigest: digestSchema,
  person: idSchema,
  /** The group that the person has left. Without it, they have left the company. */
  group: idSchema.optional(),
});

type Revocation = z.infer<typeof schema>;

/** The ordinary change that takes it away, if the person still has it. */
function changeFor({ people }: RealmState, { person: id, group }: Revocation): Change | undefined {
  const person = people.get(id);
  if (!person) return undefined;
  const { profile, roles, groups, suspended } = person;
  if (group === undefined)
    return suspended ? undefined : { kind: "person.suspend", id, reason: "The directory deactivated them" };
  return groups.includes(group)
    ? { kind: "person.update", id, profile, roles, groups: groups.filter((other) => other !== group) }
    : undefined;
}

/** Whether a waiting change would give the person what the directory now takes away. */
function isAboutToGet(state: RealmState, { person, group }: Revocation, time: number): boolean {
  const gives = (part: Change) =>
    changeDefinition(part).targets(part).includes(`person ${person}`) &&
    (group === undefined || ("groups" in part && (part.groups as string[]).includes(group)));
  return [...pendingChanges(state).values()].some(
    (pending) => partsOf(pending.change).some(gives) && !lapseOfChange(state, pending, time),
  );
}

function leavesAnAdmin(state: RealmState, id: string): boolean {
  const people = new Map([...state.people].filter(([other]) => other !== id));
  return adminsAbleToSign({ ...state, people }, state.settings) > 0;
}

/** The directory's word that somebody has left a group or the company. It needs no signature, as it only takes away. */
export const revokePerson = defineCommand({
  since: 2,
  schema,
  type: ({ group }) => (group === undefined ? "person.deactivated" : "person.ungrouped"),
  decide(state, command, { time }): { made: boolean } | Refusal {
    if (state.directory?.tokenDigest !== command.tokenDigest)
      return refuse(
        "unauthenticated",
        "bad_directory_token",
        "This is not the token of the realm's directory",
      );
    const change = changeFor(state, command);
    // With one admin left, the realm freezes and the recovery key can restore another. With none, nothing could.
    if (change?.kind === "person.suspend" && !leavesAnAdmin(state, command.person))
      return refuse("conflict", "too_few_admins", "The last admin cannot be suspended");
    return change || isAboutToGet(state, command, time)
      ? { made: change !== undefined }
      : refuse("conflict", NOTHING_TO_REVOKE, "The person has already lost this");
  },
  apply(state, { command, index, time }, { crypto }) {
    const change = changeFor(state, command);
    if (change) makeChange(state, change, { id: command.tokenDigest, index, time, signers: [], crypto });
    // Whatever waits for signatures about this person is overtaken.
    state.versions.set(`person ${command.person}`, index);
  },
});
