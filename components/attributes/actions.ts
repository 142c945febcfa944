"use server";

import { signedIn } from "@/lib/doors/auth/signed-in";
import { readAs } from "@/lib/features/realm";

export async function readDeclared() {
  const { gateway, caller } = await signedIn();
  return readAs(gateway, caller, "anyone", ({ attributes }) => attributes);
}
