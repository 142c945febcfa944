"use server";

import { signedIn } from "@/lib/doors/auth/signed-in";
import { retryChannel, testChannel } from "@/lib/features/notifications";

export async function sendTestMessage(id: string) {
  const { gateway, caller } = await signedIn("admin");
  return testChannel(gateway, caller, id);
}

export async function retryMessages(id: string) {
  const { gateway, caller } = await signedIn("admin");
  return retryChannel(gateway, caller, id);
}
