"use server";

import { signedIn } from "@/lib/doors/auth/signed-in";
import { currentHost } from "@/lib/doors/server/host";
import { refuse } from "@/lib/kernel/refusal";

export async function payAsAgent(typed: unknown) {
  await signedIn("admin", "approver", "auditor");
  return currentHost().demo?.tour?.pay(typed) ?? refuse("absent", "not_found", "This is not a demo");
}
