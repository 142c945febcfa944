import { z } from "zod";
import { digestSchema, idSchema } from "../catalogue/names";
import { defineChange, missing, reasonSchema, taken, type ProfileRef } from "../change";
import type { Primitives } from "../crypto/primitives";
import { thumbprint } from "../crypto/thumbprint";
import { hasRole } from "../lookup";
import { refuse, type Refusal } from "../refusal";
import { isKeyOfRules, personKeySchema, type PersonKey } from "../signing/signature";
import { ROLES, type Person, type RealmState } from "../state";

/** The name under which the offline recovery key signs. */
export const RECOVERY_SIGNER = "recovery";

const personFields = {
  id: idSchema.refine((id) => id !== RECOVERY_SIGNER, "This id is reserved"),
  profile: digestSchema,
  roles: z.array(z.enum(ROLES)).max(ROLES.length),
  groups: z.array(idSchema).max(100),
};

export const newPersonSchema = z.strictObject({ ...personFields, key: personKeySchema.optional() });

const targets = ({ id }: { id: string }) => [`person ${id}`];
const profiles = ({ id, profile }: { id: string; profile: string }): ProfileRef[] => [
  { kind: "person", id, digest: profile },
];

export function newPerson(
  crypto: Primitives,
  enrolment: z.infer<typeof newPersonSchema>,
  time: number,
): Person {
  const { id, profile, roles, groups, key } = enrolment;
  const keys = new Map(key ? [[thumbprint(crypto, key.key), key]] : []);
  return { id, profile, roles, groups, keys, suspended: false, trustedSince: time };
}

function checkGroups(state: RealmState, groups: string[]): Refusal | undefined {
  const unknown = groups.find((group) => !state.groups.has(group));
  return unknown === undefined ? undefined : missing(`group ${unknown}`, "groups");
}

/** One key under two names would let one person count as two. */
function checkKey(state: RealmState, key: PersonKey | undefined, crypto: Primitives): Refusal | undefined {
  if (!key) return undefined;
  if (key.kind === "browser" && !state.settings.browserKeys) {
    return refuse("invalid", "passkey_required", "This realm accepts only passkeys", "key");
  }
  if (!isKeyOfRules(key, state.rules))
    return refuse("invalid", "invalid_key", "An RSA key needs version 2 of the rules", "key");
  const kid = thumbprint(crypto, key.key);
  const isRecoveryKey = kid === thumbprint(crypto, state.identity!.recoveryKey);
  return isRecoveryKey || [...state.people.values()].some(({ keys }) => keys.has(kid))
    ? taken("This key", "key")
    : undefined;
}

const checkKnown = (state: RealmState, { id }: { id: string }) =>
  state.people.has(id) ? undefined : missing(`person ${id}`);

export const enrolPerson = defineChange({
  schema: newPersonSchema.extend({ kind: z.literal("person.enrol") }),
  type: "person.enrolled",
  targets,
  profiles,
  check(state, { id, groups, key }, { crypto }) {
    if (state.people.has(id)) return taken(`A person with the id ${id}`);
    return checkGroups(state, groups) ?? checkKey(state, key, crypto);
  },
  apply: (state, change, { crypto, time }) =>
    void state.people.set(change.id, newPerson(crypto, change, time)),
});

export const updatePerson = defineChange({
  schema: z.strictObject({ kind: z.literal("person.update"), ...personFields }),
  type: "person.updated",
  targets,
  profiles,
  check(state, change) {
    const others = [...state.people.values()].filter(
      (person) => person.id !== change.id && hasRole(person, "admin"),
    );
    if (
      others.length < 2 &&
      hasRole(state.people.get(change.id), "admin") &&
      !change.roles.includes("admin")
    ) {
      return refuse(
        "invalid",
        "too_few_admins",
        "A realm needs two admins, or nothing could be changed again",
        "roles",
      );
    }
    return checkKnown(state, change) ?? checkGroups(state, change.groups);
  },
  apply: (state, { id, profile, roles, groups }) =>
    void Object.assign(state.people.get(id)!, { profile, roles, groups }),
});

export const setPersonKey = defineChange({
  schema: z.strictObject({
    kind: z.literal("person.key"),
    id: idSchema,
    key: personKeySchema,
    /** Whether the person's other keys stop counting, as after a loss. */
    replace: z.boolean(),
  }),
  type: "person.rekeyed",
  recoverable: true,
  targets,
  check: (state, change, { crypto }) => checkKnown(state, change) ?? checkKey(state, change.key, crypto),
  apply(state, { id, key, replace }, { crypto, time }) {
    const person = state.people.get(id)!;
    if (replace) Object.assign(person, { keys: new Map(), trustedSince: time });
    person.keys.set(thumbprint(crypto, key.key), key);
  },
});

export const suspendPerson = defineChange({
  schema: z.strictObject({ kind: z.literal("person.suspend"), id: idSchema, reason: reasonSchema }),
  type: "person.suspended",
  alone: true,
  targets,
  check(state, change) {
    // With one admin left, the recovery key can still restore another. With none, nothing could.
    const anotherAdmin = [...state.people.values()].some(
      (other) => other.id !== change.id && hasRole(other, "admin"),
    );
    return anotherAdmin
      ? checkKnown(state, change)
      : refuse("invalid", "too_few_admins", "The last admin cannot be suspended");
  },
  apply: (state, { id, reason }) =>
    void Object.assign(state.people.get(id)!, { suspended: true, suspendedFor: reason }),
});

export const reinstatePerson = defineChange({
  schema: z.strictObject({ kind: z.literal("person.reinstate"), id: idSchema }),
  type: "person.reinstated",
  // Without this, one of two admins who suspended the other could never be joined by a second again.
  recoverable: true,
  targets,
  check: checkKnown,
  apply: (state, { id }, { time }) =>
    void Object.assign(state.people.get(id)!, {
      suspended: false,
      suspendedFor: undefined,
      trustedSince: time,
    }),
});
