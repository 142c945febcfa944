import { exportJWK, importSPKI } from "jose";
import { publicPart, type PublicKey } from "../kernel/crypto/public-key";
import { refuse, type Refusal } from "../kernel/refusal";
import { privateKeySchema, type PrivateKey } from "./keys";

// No message here quotes what was given, since it may be a private key.
const badKey = (message: string) => refuse("invalid", "invalid_key", message, "key");

function jsonIn(text: string): { key?: unknown } | undefined {
  try {
    return JSON.parse(text) ?? undefined;
  } catch {
    return undefined;
  }
}

/** An Ed25519 or P-256 public key, as a JWK or in PEM. */
export async function readPublicKey(pasted: string): Promise<PublicKey | Refusal> {
  const text = pasted.trim();
  if (/PRIVATE KEY|"d"\s*:/.test(text))
    return badKey("This is a private key, which stays with its holder. Give the public half");
  try {
    if (!text.startsWith("-----")) return publicPart(JSON.parse(text));
    return publicPart(
      await exportJWK(
        await Promise.any(["Ed25519", "ES256"].map((alg) => importSPKI(text, alg, { extractable: true }))),
      ),
    );
  } catch {
    return badKey(
      "Expected an Ed25519 or P-256 public key, as a JWK or as PEM that begins “-----BEGIN PUBLIC KEY-----”",
    );
  }
}

/** The private JWK in a key file or in an agent file. */
export function readPrivateKey(bytes: Uint8Array): PrivateKey | Refusal {
  if (bytes.includes(0)) return badKey("This file is UTF-16, or is not text. Save it as UTF-8");
  const json = jsonIn(new TextDecoder().decode(bytes));
  if (!json) return badKey("This file is not JSON. Expected a private JWK, or an agent file");
  return (
    privateKeySchema.safeParse(json.key ?? json).data ??
    badKey("This file holds no private Ed25519 or P-256 key")
  );
}
