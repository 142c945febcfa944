import { z } from "zod";
import { newSalt } from "../../adapters/keys/salt";
import { checkRole, readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { idSchema } from "../../kernel/catalogue/names";
import { missing } from "../../kernel/change";
import { canonical } from "../../kernel/crypto/canonical";
import { thumbprint } from "../../kernel/crypto/thumbprint";
import { isRefusal, parseWith, refuse, type Refusal } from "../../kernel/refusal";
import { pendingChanges } from "../../kernel/signing/pending";
import type { PersonKey } from "../../kernel/signing/signature";
import { draftChange, type Draft } from "../changes/drafts";
import { accessRecords } from "./access-records";
import { draftPerson } from "./draft-person";
import { isCodeOf } from "./key-code";
import { profileOfPerson } from "./names";
import { INVITATION_MS } from "./offered-key";
import { personFormSchema } from "./person-form";

// An invitation only collects a public key. It counts for nothing until two admins have signed for that key.

const requestSchema = z.discriminatedUnion("purpose", [
  personFormSchema.extend({ purpose: z.literal("enrol") }),
  z.object({ purpose: z.enum(["add", "replace"]), id: idSchema }),
]);

interface Invitation {
  request: z.infer<typeof requestSchema>;
  name: string;
  by: string;
  expires: number;
  key?: PersonKey;
}

/** Kept under the digest of their secret. */
export const invitations = accessRecords<Invitation>("invitation");

async function inviteeName(gateway: Gateway, caller: PersonCaller, request: Invitation["request"]) {
  if (request.purpose === "enrol") {
    // Drafted and thrown away, so that a clash is reported now and not after the person has answered.
    const draft = await draftPerson(gateway, caller, request, { kind: "person.enrol" });
    return isRefusal(draft) ? draft : request.name;
  }
  const person = await gateway.read(({ people }) => people.get(request.id));
  return person ? (await profileOfPerson(gateway, person)).name : missing(`person ${request.id}`);
}

/** Invites a new person, or asks a known one for a further or a replacement key. The secret is given only now. */
export async function invite(gateway: Gateway, caller: PersonCaller, input: unknown) {
  const request = (await checkRole(gateway, caller, ["admin"])) ?? parseWith(requestSchema, input);
  if (isRefusal(request)) return request;
  const name = await inviteeName(gateway, caller, request);
  if (isRefusal(name)) return name;
  const secret = newSalt();
  const expires = gateway.now() + INVITATION_MS;
  await invitations.put(gateway, gateway.crypto.digest(secret), {
    request,
    name,
    by: caller.person,
    expires,
  });
  return { secret, expires };
}

export interface InvitationView extends Omit<Invitation, "key"> {
  id: string;
  answered: boolean;
  /** The pending change that would enrol its key. */
  change: string | undefined;
}

/** Those whose key has not been enrolled yet. The key's code is left out: it has to come from the invitee. */
export async function listInvitations(
  gateway: Gateway,
  caller: PersonCaller,
): Promise<InvitationView[] | Refusal> {
  const open = await invitations.list(gateway);
  return readAs(gateway, caller, ["admin", "auditor"], (state) =>
    open.flatMap(({ key, ...invitation }) => {
      if (key && state.people.get(invitation.request.id)?.keys.has(thumbprint(gateway.crypto, key.key)))
        return [];
      const proposed = [...pendingChanges(state).values()].find(
        ({ change }) =>
          key &&
          (change.kind === "person.enrol" || change.kind === "person.key") &&
          change.key &&
          canonical(change.key.key) === canonical(key.key),
      );
      return [{ ...invitation, answered: key !== undefined, change: proposed?.id }];
    }),
  );
}

export async function withdrawInvitation(gateway: Gateway, caller: PersonCaller, id: unknown) {
  const known = (await checkRole(gateway, caller, ["admin"])) ?? parseWith(z.hex(), id);
  return isRefusal(known) ? known : invitations.remove(gateway, known);
}

/** The change that enrols the key. The admin types the code that the invitee sees, in case the link went astray. */
export async function draftFromInvitation(
  gateway: Gateway,
  caller: PersonCaller,
  input: unknown,
): Promise<Draft | Refusal> {
  const asked =
    (await checkRole(gateway, caller, ["admin"])) ??
    parseWith(z.object({ id: z.hex(), code: z.string() }), input);
  if (isRefusal(asked)) return asked;
  const { request, key } = (await invitations.get(gateway, asked.id)) ?? {};
  if (!request || !key) return refuse("absent", "not_found", "This invitation has expired or has no key yet");
  if (!isCodeOf(gateway.crypto, key.key, asked.code)) {
    const message = "That is not this key’s code. If they read it out correctly, withdraw the invitation";
    return refuse("invalid", "wrong_key_code", message, "code");
  }
  if (request.purpose === "enrol")
    return draftPerson(gateway, caller, request, { kind: "person.enrol", key });
  return draftChange(gateway, caller, {
    kind: "person.key",
    id: request.id,
    key,
    replace: request.purpose === "replace",
  });
}
