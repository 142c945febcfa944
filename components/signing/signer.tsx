"use client";

import { createContext, use, type ReactNode } from "react";
import type { Claim } from "@/lib/kernel/signing/statement";
import type { Signatory } from "./sign-claim";

/** The signed-in person, and the leaf hash of their realm's first entry. */
type Signer = Signatory & { realm: string };

const SignerContext = createContext<Signer | undefined>(undefined);

export function SignerProvider({ signer, children }: { signer: Signer; children: ReactNode }) {
  return <SignerContext value={signer}>{children}</SignerContext>;
}

export function useSigner(): Signer {
  return use(SignerContext)!;
}

/** Signs with the signed-in person's browser key or passkey. The code for that is loaded only then. */
export function useSign() {
  const signer = useSigner();
  return async (claim: Omit<Claim, "realm">) =>
    (await import("./sign-claim")).signClaim(signer, { ...claim, realm: signer.realm });
}
