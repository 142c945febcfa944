"use server";

import { signedIn } from "@/lib/doors/auth/signed-in";
import { previewStop, stop } from "@/lib/features/stops";

export async function prepareStop(target: unknown) {
  const { gateway, caller } = await signedIn("admin", "approver");
  return previewStop(gateway, caller, target);
}

export async function handInStop(signed: unknown) {
  const { gateway, caller } = await signedIn("admin", "approver");
  return stop(gateway, caller, signed);
}
