"use server";

import { signedIn } from "@/lib/doors/auth/signed-in";
import { draftTask, previewGrantChange, searchPayees } from "@/lib/features/grants";

export async function previewChange(change: unknown) {
  const { gateway, caller } = await signedIn("admin");
  return previewGrantChange(gateway, caller, change);
}

export async function draftTaskGrant(task: unknown) {
  const { gateway, caller } = await signedIn("admin");
  return draftTask(gateway, caller, task);
}

export async function findPayeesToGrant(search: unknown) {
  const { gateway, caller } = await signedIn("admin");
  return searchPayees(gateway, caller, search);
}
