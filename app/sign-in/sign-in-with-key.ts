import { signIn } from "next-auth/react";
import { signWithBrowserKey, type BrowserKey } from "@/components/signing/browser-key";
import { signWithPasskey } from "@/components/signing/passkey";
import { singleUse } from "@/components/signing/sign-claim";
import type { KeyProof } from "@/lib/doors/auth/key-sign-in";
import { isRefusal, refuse, type Refusal } from "@/lib/kernel/refusal";
import { statementText } from "@/lib/kernel/signing/statement";
import { challengeFor } from "./actions";

export interface Entrance {
  realm: string;
  /** The relying party of the realm's passkeys. */
  host: string;
  /** The path to open afterwards. */
  next: string;
}

/** Signs the server's challenge with the browser key, or without one with any passkey for this host. */
export async function signInWithKey(
  { realm, host, next }: Entrance,
  browserKey?: BrowserKey,
): Promise<Refusal | undefined> {
  const claim = await challengeFor(realm);
  if (isRefusal(claim)) return claim;
  const once = singleUse();
  const text = statementText({ ...claim, ...once });
  const signed = browserKey
    ? { credential: browserKey.kid, signature: await signWithBrowserKey(browserKey, text) }
    : await signWithPasskey(host, [], text);
  if (isRefusal(signed)) return signed;

  const { credential: handle, ...signature } = signed;
  const proof: KeyProof = { challenge: claim.subject, handle, signature: { ...once, ...signature } };
  const result = await signIn("key", { redirect: false, realm, proof: JSON.stringify(proof) });
  if (!result?.ok) return refuse("unauthenticated", "sign_in_failed", result?.error ?? "Signing in failed");
  // A full load, so that nothing cached for the last person is left in the page.
  location.assign(next);
}
