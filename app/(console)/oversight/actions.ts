"use server";

import { refresh } from "next/cache";
import { signedIn } from "@/lib/doors/auth/signed-in";
import { labelIntent, sendTests } from "@/lib/features/oversight";

export async function labelAudited(intent: string, harmful: boolean) {
  const { gateway, caller } = await signedIn("admin", "auditor");
  const refusal = await labelIntent(gateway, caller, { intent, harmful });
  if (!refusal) refresh();
  return refusal;
}

export async function sendTestIntents(panel: string, tests: unknown) {
  const { gateway, caller } = await signedIn("admin");
  const sent = await sendTests(gateway, caller, { panel, tests });
  refresh();
  return sent;
}
