"use server";

import { signedIn } from "@/lib/doors/auth/signed-in";
import { attackScope } from "@/lib/features/grants";

export async function runAdversary(request: unknown) {
  const { gateway, caller } = await signedIn("admin", "auditor");
  return attackScope(gateway, caller, request);
}
