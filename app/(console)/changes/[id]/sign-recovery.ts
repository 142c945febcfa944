import { singleUse } from "@/components/signing/sign-claim";
import type { Draft } from "@/lib/features/changes";
import { recoverySigner } from "@/lib/features/people/browser";
import { thumbprint } from "@/lib/kernel/crypto/thumbprint";
import { RECOVERY_SIGNER } from "@/lib/kernel/people/changes";
import { statementText } from "@/lib/kernel/signing/statement";
import { portablePrimitives as primitives } from "@/lib/verify/portable-primitives";

/** Undefined if what was typed is not a recovery key. It is apart so that its curves load only when used. */
export function signRecovery(draft: Draft, typed: string) {
  const signer = recoverySigner(typed);
  if (!signer) return undefined;
  const once = singleUse();
  const text = statementText({ ...draft.claim, subject: primitives.digest(draft.text), ...once });
  return {
    person: RECOVERY_SIGNER,
    kid: thumbprint(primitives, signer.publicKey),
    ...once,
    signature: primitives.toBase64(signer.sign(text), "base64url"),
  };
}
