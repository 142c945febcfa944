import { startAuthentication, startRegistration } from "@simplewebauthn/browser";
import { publicPart } from "@/lib/kernel/crypto/public-key";
import { rsaKeySchema } from "@/lib/kernel/crypto/rsa";
import { refuse, type Refusal } from "@/lib/kernel/refusal";
import type { PersonKey } from "@/lib/kernel/signing/signature";
import { portablePrimitives } from "@/lib/verify/portable-primitives";

const { toBase64, fromBase64, sha256 } = portablePrimitives;

/** By COSE number, in order of preference: ES256, EdDSA, and the RS256 that Windows Hello needs. */
const ALGORITHMS = new Map<number, EcKeyImportParams | RsaHashedImportParams | string>([
  [-7, { name: "ECDSA", namedCurve: "P-256" }],
  [-8, "Ed25519"],
  [-257, { name: "RSASSA-PKCS1-v1_5", hash: "SHA-256" }],
]);

const publicPartOf = (jwk: JsonWebKey) =>
  jwk.kty === "RSA" ? rsaKeySchema.strip().parse(jwk) : publicPart(jwk);

export const randomNonce = () => toBase64(crypto.getRandomValues(new Uint8Array(16)), "base64url");

function declined(error: unknown, host: string): Refusal {
  const cause =
    (error as Error).name === "NotAllowedError"
      ? "The prompt was cancelled or timed out, or this device has no passkey for this realm"
      : `${(error as Error).message}. Passkeys for this realm work only at ${host}`;
  return refuse("forbidden", "passkey_not_used", `Nothing was signed. ${cause}.`);
}

/** No attestation is asked for: its holder proves the key by signing with it, and two admins vouch for it. */
export async function createPasskey(host: string, realm: string, name: string): Promise<PersonKey | Refusal> {
  try {
    const { id, response } = await startRegistration({
      optionsJSON: {
        challenge: randomNonce(),
        rp: { id: host, name: realm },
        // A fresh handle, or the authenticator would overwrite a passkey that is still the enrolled one.
        user: { id: randomNonce(), name: `${name} (${realm})`, displayName: name },
        pubKeyCredParams: [...ALGORITHMS.keys()].map((alg) => ({ type: "public-key", alg })),
        authenticatorSelection: { residentKey: "required", userVerification: "required" },
      },
    });
    const algorithm = ALGORITHMS.get(response.publicKeyAlgorithm!)!;
    const spki = new Uint8Array(fromBase64(response.publicKey!, "base64url")!);
    const key = await crypto.subtle.importKey("spki", spki, algorithm, true, ["verify"]);
    return { kind: "passkey", key: publicPartOf(await crypto.subtle.exportKey("jwk", key)), credential: id };
  } catch (error) {
    return declined(error, host);
  }
}

/** With no credentials listed, the browser offers every passkey that it has for the host. */
export async function signWithPasskey(host: string, credentials: string[], text: string) {
  try {
    const { id, response } = await startAuthentication({
      optionsJSON: {
        challenge: toBase64(sha256(text), "base64url"),
        rpId: host,
        allowCredentials: credentials.map((credential) => ({ type: "public-key", id: credential })),
        userVerification: "required",
      },
    });
    const { signature, authenticatorData, clientDataJSON } = response;
    return { credential: id, signature, assertion: { authenticatorData, clientDataJSON } };
  } catch (error) {
    return declined(error, host);
  }
}
