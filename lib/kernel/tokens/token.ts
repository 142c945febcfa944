import type { Primitives } from "../crypto/primitives";

export const TOKEN_TYPE = "procura-token+jwt";
export const MAX_TOKEN_SECONDS = 60;

/** The executor inside the gateway, for connectors that name no other. */
export const GATEWAY_EXECUTOR = "gateway";

/** A token as the log holds it. The rest of its claims follow from the intent. */
export interface Token {
  executor: string;
  kid: string;
  /** Seconds since the epoch. Never later than the chain's expiry. */
  exp: number;
  /** The digest of the request with which an outside executor spent it, or the name of the gateway's process that did. */
  spentBy?: string;
}

export interface TokenClaims {
  /** The realm's origin. */
  iss: string;
  /** The one executor that may spend it. */
  aud: string;
  /** The intent's id. */
  jti: string;
  exp: number;
  operation: string;
  /** The digest of the salted action. */
  action: string;
  /** The digest of the payee's salted bank details. */
  payee?: string | undefined;
}

/** The first two parts of the token's JWS. Members come in a fixed order, so the log needs only the third. */
export function tokenSigningInput(crypto: Primitives, kid: string, claims: TokenClaims): string {
  const { iss, aud, jti, exp, operation, action, payee } = claims;
  const header = `{"alg":"EdDSA","typ":"${TOKEN_TYPE}","kid":"${kid}"}`;
  const payload = JSON.stringify({ iss, aud, jti, exp, operation, action, payee });
  return `${crypto.toBase64(header, "base64url")}.${crypto.toBase64(payload, "base64url")}`;
}
