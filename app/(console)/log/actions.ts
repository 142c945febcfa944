"use server";

import { signedIn } from "@/lib/doors/auth/signed-in";
import { checkExport, draftRetention, draftRotation, issueReaderToken } from "@/lib/features/evidence";

export async function checkExportQuery(query: unknown) {
  const { gateway, caller } = await signedIn("admin", "auditor");
  return checkExport(gateway, caller, query);
}

export async function makeReaderToken(life: unknown) {
  const { gateway, caller } = await signedIn("admin", "auditor");
  return issueReaderToken(gateway, caller, life);
}

export async function draftKeyRotation(rotation: unknown) {
  const { gateway, caller } = await signedIn("admin");
  return draftRotation(gateway, caller, rotation);
}

export async function draftHoldOrErasure(request: unknown) {
  const { gateway, caller } = await signedIn("admin");
  return draftRetention(gateway, caller, request);
}
