"use server";

import { signedIn } from "@/lib/doors/auth/signed-in";
import { dismissProposal, draftPayee } from "@/lib/features/payees";

export async function draftPayeeChange(form: unknown) {
  const { gateway, caller } = await signedIn();
  return draftPayee(gateway, caller, form);
}

export async function dismissPayeeProposal(intent: unknown) {
  const { gateway, caller } = await signedIn();
  return dismissProposal(gateway, caller, intent);
}
