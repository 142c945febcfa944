import { ed25519 } from "@noble/curves/ed25519.js";
import { p256 } from "@noble/curves/nist.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, concatBytes } from "@noble/hashes/utils.js";
import { base64, base64urlnopad } from "@scure/base";
import type { Primitives } from "../kernel/crypto/primitives";
import { transientBytes } from "./transient";

const coders = { base64, base64url: base64urlnopad };
const UNCOMPRESSED_POINT = Uint8Array.of(4);

/** The primitives in plain JavaScript, for browsers. */
export const portablePrimitives: Primitives = {
  sha256: (data) => sha256(transientBytes(data)),
  digest: (data) => bytesToHex(sha256(transientBytes(data))),
  verify(key, message, signature) {
    if (signature.length !== 64) return false;
    const x = base64urlnopad.decode(key.x);
    if (key.kty === "OKP") return ed25519.verify(signature, transientBytes(message), x, { zip215: false });
    const point = concatBytes(UNCOMPRESSED_POINT, x, base64urlnopad.decode(key.y));
    return p256.verify(signature, transientBytes(message), point, { lowS: false });
  },
  toBase64: (data, alphabet) => coders[alphabet].encode(transientBytes(data)),
  fromBase64(text, alphabet) {
    try {
      return coders[alphabet].decode(text);
    } catch {
      return undefined;
    }
  },
};
