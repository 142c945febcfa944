"use server";

import { signedIn } from "@/lib/doors/auth/signed-in";
import { draftAccount } from "@/lib/features/payees";

export async function draftAccountChange(form: unknown) {
  const { gateway, caller } = await signedIn("admin");
  return draftAccount(gateway, caller, form);
}
