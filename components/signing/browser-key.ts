import { entries, set } from "idb-keyval";
import { publicPart } from "@/lib/kernel/crypto/public-key";
import { thumbprint } from "@/lib/kernel/crypto/thumbprint";
import type { PersonKey } from "@/lib/kernel/signing/signature";
import { portablePrimitives } from "@/lib/verify/portable-primitives";

/** A key that this browser can use but no script can read. It lives in IndexedDB under its thumbprint. */
export interface BrowserKey {
  kid: string;
  /** Whom it was made for. Only the realm's log says whose it is. */
  person: string;
  key: PersonKey;
  privateKey: CryptoKey;
}

export async function createBrowserKey(person: string): Promise<BrowserKey> {
  const pair = await crypto.subtle.generateKey({ name: "ECDSA", namedCurve: "P-256" }, false, ["sign"]);
  const key = publicPart(await crypto.subtle.exportKey("jwk", pair.publicKey));
  const kid = thumbprint(portablePrimitives, key);
  const created: BrowserKey = { kid, person, key: { kind: "browser", key }, privateKey: pair.privateKey };
  await set(kid, created);
  return created;
}

export async function browserKeys(): Promise<BrowserKey[]> {
  return (await entries<string, BrowserKey>()).map(([, key]) => key).filter((key) => key?.privateKey);
}

export async function signWithBrowserKey({ privateKey }: BrowserKey, text: string): Promise<string> {
  const message = new TextEncoder().encode(text);
  const signature = await crypto.subtle.sign({ name: "ECDSA", hash: "SHA-256" }, privateKey, message);
  return portablePrimitives.toBase64(new Uint8Array(signature), "base64url");
}
