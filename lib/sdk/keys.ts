import { calculateJwkThumbprint, CompactSign, exportJWK, generateKeyPair, importJWK } from "jose";
import { z } from "zod";
import { publicPart, type PublicKey } from "../kernel/crypto/public-key";

export const privateKeySchema = z.object({
  kty: z.enum(["OKP", "EC"]),
  crv: z.enum(["Ed25519", "P-256"]),
  x: z.string(),
  y: z.string().optional(),
  d: z.string("Expected a private key, with its member d"),
});

/** An Ed25519 or P-256 private key, as a JWK. */
export type PrivateKey = z.infer<typeof privateKeySchema>;

/** A key that lives elsewhere, such as in a KMS. A P-256 signature is the 64 bytes `r || s`. */
export interface RemoteKey {
  publicKey: PublicKey;
  sign(message: Uint8Array): Promise<Uint8Array>;
}

export async function generateKey(curve: PrivateKey["crv"] = "Ed25519"): Promise<PrivateKey> {
  const { privateKey } = await generateKeyPair(curve === "Ed25519" ? "Ed25519" : "ES256", {
    extractable: true,
  });
  return privateKeySchema.parse(await exportJWK(privateKey));
}

/** What admins enrol. */
export function publicKeyOf(key: PrivateKey | RemoteKey): PublicKey {
  return publicPart("sign" in key ? key.publicKey : key);
}

/** Long enough for a slow network, and well inside the 300 s that the gateway accepts. */
const REQUEST_SECONDS = 120;

/** Signs claims as a compact JWS of one type, dated now. */
export type Sign = (typ: string, claims?: object) => Promise<string>;

export function signingAs(iss: string, aud: string, key: PrivateKey | RemoteKey): Sign {
  const publicKey = publicKeyOf(key);
  const alg = publicKey.kty === "OKP" ? "EdDSA" : "ES256";
  let kid: string | undefined;
  let imported: Awaited<ReturnType<typeof importJWK>> | undefined;
  return async (typ, claims) => {
    const header = { alg, typ, kid: (kid ??= await calculateJwkThumbprint(publicKey)) };
    const iat = Math.floor(Date.now() / 1000);
    const payload = Buffer.from(JSON.stringify({ ...claims, iss, aud, iat, exp: iat + REQUEST_SECONDS }));
    if (!("sign" in key))
      return new CompactSign(payload)
        .setProtectedHeader(header)
        .sign((imported ??= await importJWK(key, alg)));
    const input = `${Buffer.from(JSON.stringify(header)).toString("base64url")}.${payload.toString("base64url")}`;
    return `${input}.${Buffer.from(await key.sign(Buffer.from(input))).toString("base64url")}`;
  };
}
