import { createPublicKey, hash, verify, type KeyObject } from "node:crypto";
import sodium from "sodium-native";
import type { Primitives, Signer } from "../../kernel/crypto/primitives";
import type { PublicKey } from "../../kernel/crypto/public-key";

const imported = new WeakMap<PublicKey, Buffer | KeyObject>();

export function bufferOf(data: string | Uint8Array): Buffer {
  if (typeof data === "string") return Buffer.from(data);
  return Buffer.isBuffer(data) ? data : Buffer.from(data.buffer, data.byteOffset, data.byteLength);
}

function importKey(key: PublicKey): Buffer | KeyObject {
  let native = imported.get(key);
  if (!native) {
    native = key.kty === "OKP" ? Buffer.from(key.x, "base64url") : createPublicKey({ key, format: "jwk" });
    imported.set(key, native);
  }
  return native;
}

/** The server's primitives. libsodium checks Ed25519 in about half the time that `node:crypto` takes. */
export const nodePrimitives: Primitives = {
  // Asking for a buffer allocates one outside the pool, which costs three times the hash itself.
  sha256: (data) => Buffer.from(hash("sha256", data, "binary"), "binary"),
  digest: (data) => hash("sha256", data, "hex"),
  verify(key, message, signature) {
    if (signature.length !== 64) return false;
    try {
      const native = importKey(key);
      return Buffer.isBuffer(native)
        ? sodium.crypto_sign_verify_detached(bufferOf(signature), bufferOf(message), native)
        : verify("sha256", bufferOf(message), { key: native, dsaEncoding: "ieee-p1363" }, signature);
    } catch {
      // The coordinates are not a point on the curve.
      return false;
    }
  },
  toBase64: (data, alphabet) => bufferOf(data).toString(alphabet),
  fromBase64(text, alphabet) {
    const bytes = Buffer.from(text, alphabet);
    return bytes.toString(alphabet) === text ? bytes : undefined;
  },
};

/** Whether a key's signature of a fixed message verifies under its public half. */
export function signsWell(signer: Signer): boolean {
  const probe = "procura key check";
  return nodePrimitives.verify(signer.publicKey, probe, signer.sign(probe));
}
