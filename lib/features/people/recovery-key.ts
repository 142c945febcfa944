import { ed25519 } from "@noble/curves/ed25519.js";
import { bytesToHex, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { base64urlnopad } from "@scure/base";
import type { Signer } from "../../kernel/crypto/primitives";

/** An Ed25519 seed as it is kept on paper: eight groups of eight hexadecimal digits. */
export const recoveryKeyText = (seed: Uint8Array) => bytesToHex(seed).match(/.{8}/g)!.join("-");

/** Undefined unless the text is a recovery key, however it was spaced when typed back in. */
export function recoverySigner(text: string): Signer | undefined {
  const digits = text.replace(/[\s\p{Pd}]/gu, "");
  if (!/^[0-9a-f]{64}$/i.test(digits)) return undefined;
  const seed = hexToBytes(digits);
  return {
    publicKey: { kty: "OKP", crv: "Ed25519", x: base64urlnopad.encode(ed25519.getPublicKey(seed)) },
    sign: (message) => ed25519.sign(typeof message === "string" ? utf8ToBytes(message) : message, seed),
  };
}
