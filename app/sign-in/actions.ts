"use server";

import { signInClaim } from "@/lib/doors/auth/key-sign-in";
import { currentHost, gatewayOf } from "@/lib/doors/server/host";
import { isRefusal, parseWith, refuse } from "@/lib/kernel/refusal";
import { personKeySchema } from "@/lib/kernel/signing/signature";

export async function challengeFor(realm: string) {
  const host = currentHost();
  const gateway = gatewayOf(host, realm);
  return gateway
    ? signInClaim(gateway, host.secret)
    : refuse("absent", "not_found", "There is no such realm");
}

/** Only under `procura demo`: has the seeded admins enrol a visitor's key for one of the sample people. */
export async function enrolVisitor(person: string, input: unknown) {
  const { demo } = currentHost();
  if (!demo) return refuse("absent", "not_found", "This is not a demo");
  const key = parseWith(personKeySchema, input);
  return isRefusal(key) ? key : demo.enrol(person, key);
}
