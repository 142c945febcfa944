"use server";

import { signedIn } from "@/lib/doors/auth/signed-in";
import { currentHost } from "@/lib/doors/server/host";
import { invitationLink } from "@/lib/doors/server/invitation-link";
import { draftFromInvitation, draftPerson, invite, withdrawInvitation } from "@/lib/features/people";
import { isRefusal } from "@/lib/kernel/refusal";

export async function createInvitation(request: unknown) {
  const { gateway, caller } = await signedIn("admin");
  const made = await invite(gateway, caller, request);
  if (isRefusal(made)) return made;
  return { link: invitationLink(currentHost().url, gateway.id, made.secret), expires: made.expires };
}

export async function cancelInvitation(id: string) {
  const { gateway, caller } = await signedIn("admin");
  return withdrawInvitation(gateway, caller, id);
}

export async function draftEnrolment(id: string, code: string) {
  const { gateway, caller } = await signedIn("admin");
  return draftFromInvitation(gateway, caller, { id, code });
}

export async function draftPersonUpdate(form: unknown, replaces: number) {
  const { gateway, caller } = await signedIn("admin");
  return draftPerson(gateway, caller, form, { kind: "person.update" }, replaces);
}
