import { startAuthentication, startRegistration } from "@simplewebauthn/browser";
import { publicPart } from "@/lib/kernel/crypto/public-key";
import { refuse, type Refusal } from "@/lib/kernel/refusal";
import type { PersonKey } from "@/lib/kernel/signing/signature";
import { portablePrimitives } from "@/lib/verify/portable-primitives";

const { toBase64, fromBase64, sha256 } = portablePrimitives;

// COSE algorithm numbers, from RFC 9053.
const ES256 = -7;
const EDDSA = -8;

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
        pubKeyCredParams: [ES256, EDDSA].map((alg) => ({ type: "public-key", alg })),
        authenticatorSelection: { residentKey: "required", userVerification: "required" },
      },
    });
    const algorithm =
      response.publicKeyAlgorithm === ES256 ? { name: "ECDSA", namedCurve: "P-256" } : "Ed25519";
    const spki = new Uint8Array(fromBase64(response.publicKey!, "base64url")!);
    const key = await crypto.subtle.importKey("spki", spki, algorithm, true, ["verify"]);
    return { kind: "passkey", key: publicPart(await crypto.subtle.exportKey("jwk", key)), credential: id };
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
