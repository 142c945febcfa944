"use server";

import { signedIn } from "@/lib/doors/auth/signed-in";
import { dismissRefusedFile, handleExceptions } from "@/lib/features/bank";

export async function handInHandling(signed: unknown) {
  const { gateway, caller } = await signedIn("admin", "approver");
  return handleExceptions(gateway, caller, signed);
}

export async function dismissFile(name: string) {
  const { gateway, caller } = await signedIn("admin", "approver");
  return dismissRefusedFile(gateway, caller, name);
}
