import { pow } from "@noble/curves/abstract/modular.js";
import { bytesToNumberBE } from "@noble/curves/utils.js";
import { base64urlnopad } from "@scure/base";
import { z } from "zod";
import type { Primitives } from "./primitives";

/** One key has one spelling, and so one thumbprint: RFC 7518 section 6.3.1.1 allows no leading zero. */
function isModulus(text: string): boolean {
  try {
    const bytes = base64urlnopad.decode(text);
    return bytes.length >= 256 && bytes.length <= 512 && bytes[0] !== 0 && bytes.at(-1)! % 2 === 1;
  } catch {
    return false;
  }
}

/** Only a passkey may be one. Under a small exponent such as 1, anybody could sign. */
export const rsaKeySchema = z.strictObject({
  kty: z.literal("RSA"),
  n: z.string().refine(isModulus, "Expected a modulus of 2,048 to 4,096 bits in base64url"),
  e: z.literal("AQAB"),
});

export type RsaKey = z.infer<typeof rsaKeySchema>;

const EXPONENT = 65_537n;
/** RFC 8017 section 9.2, note 1. */
const SHA256_DIGEST_INFO = "3031300d060960864801650304020105000420";

/**
 * RSASSA-PKCS1-v1_5 with SHA-256, by RFC 8017 section 8.2.2: the whole encoding is built and compared, never
 * parsed. A browser has no synchronous way to check it, and `decide` must run there too.
 */
export function verifyRs256(crypto: Primitives, key: RsaKey, message: Uint8Array, signature: Uint8Array) {
  const modulus = base64urlnopad.decode(key.n);
  if (signature.length !== modulus.length) return false;
  const [n, s] = [bytesToNumberBE(modulus), bytesToNumberBE(signature)];
  const tail = `00${SHA256_DIGEST_INFO}${crypto.digest(message)}`;
  const encoded = `0001${tail.padStart(2 * modulus.length - 4, "f")}`;
  return s < n && pow(s, EXPONENT, n) === BigInt(`0x${encoded}`);
}
