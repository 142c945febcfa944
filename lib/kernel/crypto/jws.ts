import { LRUCache } from "lru-cache";
import { z } from "zod";
import { isRefusal, refuse, type Refusal } from "../refusal";
import { readJson } from "./json";
import type { Primitives, Signer } from "./primitives";
import type { PublicKey } from "./public-key";
import { thumbprint } from "./thumbprint";

// RFC 7515 section 4.1.11: a header with `crit` must be refused unless every extension is understood.
const headerSchema = z.object({
  alg: z.string(),
  typ: z.string(),
  kid: z.string(),
  crit: z.never().optional(),
});

/** A compact JWS that has been taken apart but not yet verified. */
export interface Jws {
  alg: string;
  kid: string;
  claims: unknown;
  signingInput: string;
  signature: Uint8Array;
}

const malformed = (message: string) => refuse("malformed", "malformed_jws", message);

const notCompact = malformed("Expected a compact JWS: three base64url parts joined by dots");

/** A signer sends the same header every time. A key keeps the request that it was cut from alive, so few are kept. */
const headers = new LRUCache<string, z.infer<typeof headerSchema>>({ max: 128 });

function readHeader(crypto: Primitives, part: string) {
  const known = headers.get(part);
  if (known) return known;
  const bytes = crypto.fromBase64(part, "base64url");
  const json = bytes ? readJson(bytes) : notCompact;
  if (isRefusal(json)) return json;
  const header = headerSchema.safeParse(json.value).data;
  if (!header) return malformed("The header needs alg, typ and kid, and cannot have crit");
  headers.set(part, header);
  return header;
}

/** Takes a compact JWS apart. Each kind of signed object has its own `typ`, so none passes for another. */
export function readJws(crypto: Primitives, compact: string, typ: string): Jws | Refusal {
  const parts = compact.split(".", 4);
  if (parts.length !== 3) return notCompact;
  const body = crypto.fromBase64(parts[1]!, "base64url");
  const signature = crypto.fromBase64(parts[2]!, "base64url");
  if (!body || !signature) return notCompact;
  const header = readHeader(crypto, parts[0]!);
  if (isRefusal(header)) return header;
  if (header.typ !== typ) return refuse("unauthenticated", "wrong_type", `The header's typ must be ${typ}`);
  const claims = readJson(body);
  if (isRefusal(claims)) return claims;
  const signingInput = compact.slice(0, compact.lastIndexOf("."));
  return { alg: header.alg, kid: header.kid, claims: claims.value, signingInput, signature };
}

/** The algorithm follows from the enrolled key; the header only has to agree with it. */
export function isSignedBy(crypto: Primitives, jws: Jws, holder: { key: PublicKey; kid: string }): boolean {
  const agrees =
    holder.key.kty === "OKP" ? jws.alg === "EdDSA" || jws.alg === "Ed25519" : jws.alg === "ES256";
  return agrees && jws.kid === holder.kid && crypto.verify(holder.key, jws.signingInput, jws.signature);
}

export function signJws(crypto: Primitives, signer: Signer, typ: string, claims: object): string {
  const alg = signer.publicKey.kty === "OKP" ? "EdDSA" : "ES256";
  const header = { alg, typ, kid: thumbprint(crypto, signer.publicKey) };
  const input = [header, claims].map((part) => crypto.toBase64(JSON.stringify(part), "base64url")).join(".");
  return `${input}.${crypto.toBase64(signer.sign(input), "base64url")}`;
}
