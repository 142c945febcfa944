import { thumbprint } from "@/lib/kernel/crypto/thumbprint";
import { isRefusal, refuse, type Refusal } from "@/lib/kernel/refusal";
import type { PersonKey, PersonSignature } from "@/lib/kernel/signing/signature";
import { statementText, USUAL_SIGNATURE_LIFE_MS, type Claim } from "@/lib/kernel/signing/statement";
import { portablePrimitives } from "@/lib/verify/portable-primitives";
import { browserKeys, signWithBrowserKey } from "./browser-key";
import { randomNonce, signWithPasskey } from "./passkey";

export interface Signatory {
  person: string;
  /** The relying party of the person's passkeys. */
  host: string;
  keys: PersonKey[];
}

export const singleUse = (lifeMs = USUAL_SIGNATURE_LIFE_MS) => ({
  nonce: randomNonce(),
  expires: Date.now() + lifeMs,
});

const kidOf = ({ key }: PersonKey) => thumbprint(portablePrimitives, key);

/** Signs with the person's key in this browser if there is one, and otherwise asks for a passkey. */
export async function signClaim(
  { person, host, keys }: Signatory,
  claim: Claim,
  lifeMs?: number,
): Promise<PersonSignature | Refusal> {
  const once = singleUse(lifeMs);
  const text = statementText({ ...claim, ...once });
  const enrolled = keys.filter(({ kind }) => kind === "browser").map(kidOf);
  const held = enrolled.length ? (await browserKeys()).find(({ kid }) => enrolled.includes(kid)) : undefined;
  if (held) return { person, kid: held.kid, ...once, signature: await signWithBrowserKey(held, text) };

  const credentials = keys.flatMap(({ credential }) => credential ?? []);
  if (credentials.length === 0) {
    return refuse(
      "forbidden",
      "no_key_here",
      "Your signing key is not in this browser. Ask an admin for a new one.",
    );
  }
  const signed = await signWithPasskey(host, credentials, text);
  if (isRefusal(signed)) return signed;
  const { credential, ...proof } = signed;
  return { person, kid: kidOf(keys.find((key) => key.credential === credential)!), ...once, ...proof };
}
