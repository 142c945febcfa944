"use server";

import { signedIn } from "@/lib/doors/auth/signed-in";
import { previewPayeeImport } from "@/lib/features/payees";

export async function previewPayees(request: unknown) {
  const { gateway, caller } = await signedIn();
  return previewPayeeImport(gateway, caller, request);
}
