import { p256 } from "@noble/curves/nist.js";
import { concatBytes } from "@noble/hashes/utils.js";
import { z } from "zod";
import { idSchema } from "../catalogue/names";
import { readJson } from "../crypto/json";
import type { Primitives } from "../crypto/primitives";
import { publicKeySchema } from "../crypto/public-key";
import { rsaKeySchema, verifyRs256 } from "../crypto/rsa";
import { isRefusal } from "../refusal";
import { statementText, type Statement } from "./statement";

export const personKeySchema = z
  .strictObject({
    /** A `passkey` signs through WebAuthn; a `browser` key is a non-extractable WebCrypto key. */
    kind: z.enum(["passkey", "browser"]),
    key: z.discriminatedUnion("kty", [...publicKeySchema.options, rsaKeySchema]),
    /** A passkey's WebAuthn credential id. */
    credential: z.base64url().max(1400).optional(),
  })
  .refine(({ kind, key }) => kind === "passkey" || key.kty !== "RSA", "Only a passkey can be an RSA key");

export const personSignatureSchema = z.strictObject({
  person: idSchema,
  kid: z.base64url().length(43),
  nonce: z.base64url().min(16).max(64),
  expires: z.int(),
  /** A browser key's 64 bytes, or a passkey's signature as its authenticator returned it. */
  signature: z.base64url().max(700),
  /** The rest of a passkey's assertion, whole. */
  assertion: z
    .strictObject({ authenticatorData: z.base64url().max(1000), clientDataJSON: z.base64url().max(2000) })
    .optional(),
});

export type PersonKey = z.infer<typeof personKeySchema>;
export type PersonSignature = z.infer<typeof personSignatureSchema>;

/** Windows Hello makes RSA keys, which version 2 of the rules added. */
export const isKeyOfRules = ({ key }: PersonKey, rules: number) => rules >= 2 || key.kty !== "RSA";

const clientDataSchema = z.object({
  type: z.literal("webauthn.get"),
  challenge: z.string(),
  origin: z.url(),
  crossOrigin: z.literal(false).optional(),
});

// WebAuthn section 6.1: 32 bytes of relying-party hash, a byte of flags, then a four-byte counter.
const FLAGS_OFFSET = 32;
const USER_PRESENT_AND_VERIFIED = 0b101;

function isConsoleOrigin(origin: string, host: string): boolean {
  const url = new URL(origin);
  return url.hostname === host && (url.protocol === "https:" || host === "localhost");
}

/** WebAuthn section 6.5.5: ES256 assertions are in ASN.1 DER. */
function rawSignature({ key }: PersonKey, signature: Uint8Array): Uint8Array | undefined {
  try {
    return key.kty === "EC" ? p256.Signature.fromBytes(signature, "der").toBytes("compact") : signature;
  } catch {
    return undefined;
  }
}

/**
 * Whether `key` signed the statement. For a passkey this is WebAuthn section 7.2 with user verification
 * required. It is synchronous and needs no server, so `decide` and the offline verifier can both run it.
 */
export function signsStatement(
  crypto: Primitives,
  key: PersonKey,
  statement: Statement,
  { signature: encoded, assertion }: PersonSignature,
  host: string,
): boolean {
  const text = statementText(statement);
  const signature = crypto.fromBase64(encoded, "base64url");
  if (!signature) return false;
  if (key.kind === "browser")
    return !assertion && key.key.kty !== "RSA" && crypto.verify(key.key, text, signature);

  const authenticatorData = assertion && crypto.fromBase64(assertion.authenticatorData, "base64url");
  const clientDataJson = assertion && crypto.fromBase64(assertion.clientDataJSON, "base64url");
  const raw = rawSignature(key, signature);
  if (!authenticatorData || !clientDataJson || !raw || authenticatorData.length < FLAGS_OFFSET + 5)
    return false;
  const signed = concatBytes(authenticatorData, crypto.sha256(clientDataJson));
  const json = readJson(clientDataJson);
  const clientData = isRefusal(json) ? undefined : clientDataSchema.safeParse(json.value).data;
  return (
    clientData?.challenge === crypto.toBase64(crypto.sha256(text), "base64url") &&
    isConsoleOrigin(clientData.origin, host) &&
    crypto.sha256(host).every((byte, offset) => byte === authenticatorData[offset]) &&
    (authenticatorData[FLAGS_OFFSET]! & USER_PRESENT_AND_VERIFIED) === USER_PRESENT_AND_VERIFIED &&
    (key.key.kty === "RSA" ? verifyRs256(crypto, key.key, signed, raw) : crypto.verify(key.key, signed, raw))
  );
}
