import { randomBytes } from "node:crypto";
import sodium from "sodium-native";
import { z } from "zod";
import type { Signer } from "../../kernel/crypto/primitives";
import { bufferOf } from "./node-primitives";

export const privateJwkSchema = z.object({
  kty: z.literal("OKP"),
  crv: z.literal("Ed25519"),
  x: z.string(),
  d: z.base64url().length(43),
});

export type PrivateJwk = z.infer<typeof privateJwkSchema>;

function keyPair(seed: Buffer) {
  const publicKey = Buffer.alloc(sodium.crypto_sign_PUBLICKEYBYTES);
  const secretKey = Buffer.alloc(sodium.crypto_sign_SECRETKEYBYTES);
  sodium.crypto_sign_seed_keypair(publicKey, secretKey, seed);
  return { x: publicKey.toString("base64url"), secretKey };
}

export function generateJwk(seed: Buffer = randomBytes(32)): PrivateJwk {
  return { kty: "OKP", crv: "Ed25519", x: keyPair(seed).x, d: seed.toString("base64url") };
}

/** An Ed25519 signer whose key is in this process's memory. */
export function softwareSigner(jwk: PrivateJwk = generateJwk()): Signer {
  const { x, secretKey } = keyPair(Buffer.from(jwk.d, "base64url"));
  return {
    publicKey: { kty: "OKP", crv: "Ed25519", x },
    sign(message) {
      const signature = Buffer.allocUnsafe(sodium.crypto_sign_BYTES);
      sodium.crypto_sign_detached(signature, bufferOf(message), secretKey);
      return signature;
    },
  };
}
