import { z } from "zod";

const coordinate = z.string().regex(/^[\w-]{42}[AEIMQUYcgkosw048]$/, "Expected 32 bytes in base64url");

/** Exactly the members that RFC 7638 section 3.2 hashes, so a private key is never accepted by mistake. */
export const publicKeySchema = z.discriminatedUnion("kty", [
  z.strictObject({ kty: z.literal("OKP"), crv: z.literal("Ed25519"), x: coordinate }),
  z.strictObject({ kty: z.literal("EC"), crv: z.literal("P-256"), x: coordinate, y: coordinate }),
]);

export type PublicKey = z.infer<typeof publicKeySchema>;

/** Drops every member of a JWK but the public ones. */
export function publicPart({
  kty,
  crv,
  x,
  y,
}: {
  kty?: string;
  crv?: string;
  x?: string;
  y?: string;
}): PublicKey {
  return publicKeySchema.parse(kty === "EC" ? { kty, crv, x, y } : { kty, crv, x });
}

export interface EnrolledKey {
  key: PublicKey;
  kid: string;
}
