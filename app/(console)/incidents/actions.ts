"use server";

import { signedIn } from "@/lib/doors/auth/signed-in";
import { noteRecalls } from "@/lib/features/incidents";

export async function markRecalls(input: unknown) {
  const { gateway, caller } = await signedIn("admin");
  return noteRecalls(gateway, caller, input);
}
