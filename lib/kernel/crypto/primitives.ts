import type { PublicKey } from "./public-key";

type Alphabet = "base64" | "base64url";

/** What pure code needs from its platform. Text is always taken as UTF-8. */
export interface Primitives {
  sha256(data: string | Uint8Array): Uint8Array;
  /** SHA-256 in lower-case hex: the form in which entries name things. */
  digest(data: string | Uint8Array): string;
  /** Ed25519, or ECDSA over P-256 with SHA-256 and a 64-byte `r || s` signature. Never throws. */
  verify(key: PublicKey, message: string | Uint8Array, signature: Uint8Array): boolean;
  /** `base64` is padded and `base64url` is not. */
  toBase64(data: string | Uint8Array, alphabet: Alphabet): string;
  /** Undefined unless `text` is the one canonical spelling of its bytes. */
  fromBase64(text: string, alphabet: Alphabet): Uint8Array | undefined;
}

/** A private key, wherever it lives. */
export interface Signer {
  readonly publicKey: PublicKey;
  /** Its key is in this process's memory, and made a good signature when it was loaded. */
  readonly isSoftware?: true;
  sign(message: string | Uint8Array): Uint8Array;
}
