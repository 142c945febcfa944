import { canonical } from "./canonical";
import type { Primitives } from "./primitives";
import type { PublicKey } from "./public-key";
import type { RsaKey } from "./rsa";

/** The key's RFC 7638 thumbprint, which is its `kid` everywhere. */
export function thumbprint(crypto: Primitives, key: PublicKey | RsaKey): string {
  return crypto.toBase64(crypto.sha256(canonical(key)), "base64url");
}
