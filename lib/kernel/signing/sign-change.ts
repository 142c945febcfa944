import { z } from "zod";
import {
  changeDefinition,
  checkedChange,
  readChange,
  unknownChange,
  versionReplaced,
  type Change,
  type ChangeKind,
} from "../all-changes";
import { digestSchema } from "../catalogue/names";
import type { Made } from "../change";
import { defineCommand, type Context } from "../command";
import { hasRole } from "../lookup";
import { RECOVERY_SIGNER } from "../people/changes";
import { isRefusal, refuse, type Refusal } from "../refusal";
import type { Person, RealmState } from "../state";
import { freezeIfUnguarded, markEndings } from "../stops/consequences";
import { existsIn } from "../versions/version";
import { dropExpiredChanges, lapseOfChange, pendingChanges } from "./pending";
import { personSignatureSchema, type PersonSignature } from "./signature";
import { checkSignature, consumeSignature, signerOf } from "./signers";
import type { Claim } from "./statement";

interface Outcome {
  kind: ChangeKind;
  signers: string[];
  /** False while the change waits for its second signature. */
  made: boolean;
}

export function maySign(
  state: RealmState,
  person: Person | undefined,
  change: { kind: ChangeKind },
): boolean {
  if (!person || person.suspended) return false;
  return (changeDefinition(change).alsoSigns?.(state, person) ?? false) || hasRole(person, "admin");
}

/** Who has signed the change with this digest, if their signature still counts. */
export function firstSignerOf(state: RealmState, id: string, time: number): string | undefined {
  const pending = pendingChanges(state).get(id);
  if (!pending || lapseOfChange(state, pending, time)) return undefined;
  return maySign(state, state.people.get(pending.proposer ?? ""), pending.change)
    ? pending.proposer
    : undefined;
}

function checkSigner(
  state: RealmState,
  change: Change,
  claim: Omit<Claim, "realm">,
  signature: PersonSignature,
  context: Context,
): Refusal | undefined {
  const { genesis, recoveryKey } = state.identity!;
  if (signature.person === RECOVERY_SIGNER) {
    return checkSignature(
      { kind: "browser", key: recoveryKey },
      { ...claim, realm: genesis },
      signature,
      state.settings,
      context,
    );
  }
  const person = signerOf(state, claim, signature, context);
  if (isRefusal(person)) return person;
  return maySign(state, person, change)
    ? undefined
    : refuse("forbidden", "not_an_admin", "Only an admin can sign this");
}

/** The recovery key only ever completes a change that restores an admin. */
export function mayRecover(state: RealmState, change: Change): boolean {
  const subject = "id" in change ? state.people.get(change.id as string) : undefined;
  return (
    changeDefinition(change).recoverable === true && subject !== undefined && subject.roles.includes("admin")
  );
}

/** Applies a change that has its signatures, with all that follows from it. */
export function makeChange(state: RealmState, change: Change, made: Made): void {
  const definition = changeDefinition(change);
  // Before, so that the change revives nothing that time has ended.
  if (state.rules >= 2) markEndings(state, made.time);
  definition.apply(state, change, made);
  for (const target of definition.targets(change)) state.versions.set(target, made.index);
  if (state.rules < 2) return;
  markEndings(state, made.time);
  freezeIfUnguarded(state, made);
}

/** The digests of the profiles that a command's change names. */
export function profilesSigned(command: { change: string }, objects: Context["objects"]): string[] {
  const change = checkedChange(objects?.[command.change]);
  return (changeDefinition(change).profiles?.(change) ?? []).map(({ digest }) => digest);
}

/** A command's change, if what it replaces is still there. */
export function currentChange(
  state: RealmState,
  command: { change: string; replaces: number },
  objects: Context["objects"],
): Change | Refusal {
  const change = readChange(objects?.[command.change]);
  if (isRefusal(change)) return change;
  if (!existsIn(state.rules, changeDefinition(change))) return unknownChange;
  return command.replaces === versionReplaced(state, change)
    ? change
    : refuse("conflict", "stale_change", "Someone else changed this in the meantime. Look at it again");
}

/** Either signature of a change. The first makes it pending, unless one admin suffices; the second makes it. */
export const signChange = defineCommand({
  schema: z.strictObject({
    kind: z.literal("change.sign"),
    change: digestSchema,
    replaces: z.int().min(0),
    signature: personSignatureSchema,
  }),
  type: (_command, outcome: Outcome): string =>
    outcome.made ? changeDefinition(outcome).type : "change.proposed",
  attachments: profilesSigned,
  decide(state, command, context): Outcome | Refusal {
    const { change: id, replaces, signature } = command;
    const change = currentChange(state, command, context.objects);
    if (isRefusal(change)) return change;
    const { kind } = change;
    const fault =
      checkSigner(state, change, { kind, subject: id, replaces }, signature, context) ??
      changeDefinition(change).check(state, change, { ...context, id });
    if (fault) return fault;

    const proposer = firstSignerOf(state, id, context.time);
    if (signature.person === RECOVERY_SIGNER && !(proposer && mayRecover(state, change))) {
      return refuse("forbidden", "not_recoverable", "The recovery key only countersigns restoring an admin");
    }
    if (proposer === signature.person) {
      return refuse(
        "conflict",
        "second_person_needed",
        "You have already signed this. It needs a second person",
      );
    }
    if (proposer) return { kind, signers: [proposer, signature.person], made: true };
    return { kind, signers: [signature.person], made: changeDefinition(change).alone === true };
  },
  apply(state, { command, outcome, index, time }, { crypto, objects }): void {
    const { change: id, replaces, signature } = command;
    const change = readChange(objects?.[id]) as Change;
    consumeSignature(state, signature, time);
    dropExpiredChanges(state, time);
    const { author } = state.pending.get(id) ?? {};
    state.pending.delete(id);
    if (!outcome.made)
      return void state.pending.set(id, {
        id,
        change,
        proposer: signature.person,
        author,
        replaces,
        index,
        time,
      });

    makeChange(state, change, { id, index, time, signers: outcome.signers, crypto });
  },
});
