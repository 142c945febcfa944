"use server";

import { signedIn } from "@/lib/doors/auth/signed-in";
import { previewPaymentRun, proposePaymentRun } from "@/lib/features/batches";

export async function previewRun(request: unknown) {
  const { gateway, caller } = await signedIn("admin", "approver");
  return previewPaymentRun(gateway, caller, request);
}

export async function proposeRun(signed: unknown) {
  const { gateway, caller } = await signedIn("admin", "approver");
  return proposePaymentRun(gateway, caller, signed);
}
