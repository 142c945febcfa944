"use server";

import { signedIn } from "@/lib/doors/auth/signed-in";
import { previewBudgetChange } from "@/lib/features/grants";

export async function previewBudget(change: unknown) {
  const { gateway, caller } = await signedIn("admin");
  return previewBudgetChange(gateway, caller, change);
}
