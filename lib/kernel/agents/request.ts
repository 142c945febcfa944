import { z } from "zod";
import { compiled } from "../crypto/compiled";
import { isSignedBy, readJws } from "../crypto/jws";
import type { Primitives } from "../crypto/primitives";
import type { EnrolledKey } from "../crypto/public-key";
import { isRefusal, parseWith, refuse, type Refusal } from "../refusal";

export const MAX_REQUEST_BYTES = 64 * 1024;
const MAX_REQUEST_SECONDS = 300;
const IAT_LEEWAY_SECONDS = 30;

/** An enrolled agent's id, or a sub-agent's: its enrolled agent's, a dot and part of its first grant's id. */
export const agentIdSchema = z.string().regex(/^[\w.-]{1,100}$/, "Not an agent id");

/** RFC 7519 section 2: a NumericDate may have a fraction. */
export const numericDateSchema = z.number().min(0).max(8.64e12);

/** The claims of everything that an agent signs. */
export const requestClaimsSchema = z.object({
  iss: agentIdSchema,
  aud: z.union([z.string(), z.tuple([z.string()])]),
  iat: numericDateSchema,
  exp: numericDateSchema,
  nbf: numericDateSchema.optional(),
});

type RequestClaims = z.infer<typeof requestClaimsSchema>;

const unauthenticated = (code: string, message: string) => refuse("unauthenticated", code, message);

export function checkLifetime(
  { iat, exp, nbf = iat }: Omit<RequestClaims, "iss" | "aud">,
  time: number,
): Refusal | undefined {
  if (exp * 1000 <= time) return unauthenticated("request_expired", "The request's exp has passed");
  if ((Math.max(iat, nbf) - IAT_LEEWAY_SECONDS) * 1000 > time) {
    return unauthenticated(
      "request_early",
      `The request is dated over ${IAT_LEEWAY_SECONDS} s ahead of the realm's clock`,
    );
  }
  if (exp <= iat || exp - iat > MAX_REQUEST_SECONDS) {
    return unauthenticated("request_too_long", `exp must follow iat by at most ${MAX_REQUEST_SECONDS} s`);
  }
  return undefined;
}

export const signedAsDryRun = refuse(
  "invalid",
  "signed_as_dry_run",
  "The request is signed as a dry run, so it cannot be carried out. Only an intent has a dry run; a plan has POST /api/v1/plans/check",
  "dryRun",
);

declare const authenticated: unique symbol;

/** A request whose signature, audience and time hold. Only `authenticate` makes one. */
export interface Authenticated<H extends EnrolledKey> {
  readonly [authenticated]: true;
  signer: H;
  /** Not yet validated beyond `requestClaimsSchema`. */
  claims: unknown;
  signingInput: string;
  /** It has the claim `dryRun`, with any value but `false`, so nothing may be done on its word. */
  isDryRun: boolean;
}

/** Who may have signed for an audience, and what time it is there. */
type Audience<H> = (origin: string) => { signers: ReadonlyMap<string, H>; time: number } | undefined;

export function authenticate<H extends EnrolledKey>(
  crypto: Primitives,
  compact: string,
  typ: string,
  audience: Audience<H>,
): Authenticated<H> | Refusal {
  if (compact.length > MAX_REQUEST_BYTES)
    return refuse("too_large", "too_large", "A signed request is at most 64 KB");
  const jws = readJws(crypto, compact, typ);
  if (isRefusal(jws)) return jws;
  const claims = parseWith(compiled(requestClaimsSchema), jws.claims, "invalid_claims");
  if (isRefusal(claims)) return claims;
  const realm = audience(typeof claims.aud === "string" ? claims.aud : claims.aud[0]);
  if (!realm) return unauthenticated("wrong_audience", "The request's aud is not a realm served here");
  const signer = realm.signers.get(claims.iss);
  // An unknown agent and a wrong key get the same answer.
  if (!signer || !isSignedBy(crypto, jws, signer)) {
    return unauthenticated("bad_signature", "The request is not signed by the enrolled key of its iss");
  }
  const { dryRun = false } = jws.claims as { dryRun?: unknown };
  return (
    checkLifetime(claims, realm.time) ??
    ({
      signer,
      claims: jws.claims,
      signingInput: jws.signingInput,
      isDryRun: dryRun !== false,
    } as Authenticated<H>)
  );
}

/** The longest that one request waits for news. */
export const MAX_WAIT_SECONDS = 60;
