import { useSigner } from "@/components/signing/signer";
import type { PolicyContent } from "@/lib/features/policy";

export interface Published {
  version: number;
  content: PolicyContent;
}

export interface Draft {
  /** What the editing started from. */
  base: Published;
  content: PolicyContent;
  /** What the draft held when it was last proposed. */
  proposed?: PolicyContent;
}

/** Where this browser keeps the signed-in admin's draft. */
export function useDraftKey(): string {
  const { realm, person } = useSigner();
  return `procura policy draft ${realm} ${person}`;
}
