"use server";

import { signedIn } from "@/lib/doors/auth/signed-in";
import { backTest, holdStatistics, type BackTestRequest } from "@/lib/features/policy";

export async function backTestStretch(request: BackTestRequest) {
  const { gateway, caller } = await signedIn("admin", "auditor");
  return backTest(gateway, caller, request);
}

export async function readHoldStatistics() {
  const { gateway, caller } = await signedIn("admin", "auditor");
  return holdStatistics(gateway, caller);
}
