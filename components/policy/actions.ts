"use server";

import { signedIn } from "@/lib/doors/auth/signed-in";
import { backTest, type BackTestRequest } from "@/lib/features/policy";

export async function backTestStretch(request: BackTestRequest) {
  const { gateway, caller } = await signedIn("admin", "auditor");
  return backTest(gateway, caller, request);
}
