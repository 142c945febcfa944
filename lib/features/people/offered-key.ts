import { z } from "zod";
import type { Gateway } from "../../engine/gateway";
import { refuse, type Refusal } from "../../kernel/refusal";
import type { Settings } from "../../kernel/settings/settings";
import { personKeySchema, personSignatureSchema } from "../../kernel/signing/signature";
import { checkSignature } from "../../kernel/signing/signers";
import type { Claim } from "../../kernel/signing/statement";

export const INVITATION_MS = 3 * 86_400_000;

/** What somebody answers an invitation with: a new key, and a signature which shows that it works. */
export const offeredKeySchema = z.object({ key: personKeySchema, signature: personSignatureSchema });

/** What the page behind an invitation needs in order to make a key. */
export interface KeyRequest {
  realmName: string;
  host: string;
  browserKeys: boolean;
  claim: Claim;
}

export const noInvitation = refuse(
  "unauthenticated",
  "invitation_unknown",
  "This invitation has expired or been withdrawn, or its link is incomplete. Ask for a new one",
);

export const invitationUsed = refuse(
  "conflict",
  "invitation_used",
  "This invitation has already been used. If that was not you, tell whoever sent it",
);

export function offerClaim(realm: string | null, invitation: string): Claim {
  return { realm, kind: "key.offer", subject: invitation, replaces: 0 };
}

export function checkOfferedKey(
  gateway: Gateway,
  { key, signature }: z.infer<typeof offeredKeySchema>,
  claim: Claim,
  settings: Settings,
): Refusal | undefined {
  if (key.kind === "browser" && !settings.browserKeys) {
    return refuse("invalid", "passkey_required", "This realm accepts only passkeys");
  }
  return checkSignature(key, claim, signature, settings, { crypto: gateway.crypto, time: gateway.now() });
}
