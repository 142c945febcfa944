"use server";

import { signedIn } from "@/lib/doors/auth/signed-in";
import { knownFacts, publishedSince } from "@/lib/features/policy";

export async function readKnownFacts(names: unknown) {
  const { gateway, caller } = await signedIn();
  return knownFacts(gateway, caller, names);
}

export async function readPublishedSince(version: number) {
  const { gateway, caller } = await signedIn();
  return publishedSince(gateway, caller, version);
}
