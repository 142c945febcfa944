import * as oauth from "oauth4webapi";
import type { OAuth2 } from "../../kernel/catalogue/outside-connector";

const RENEW_EARLY_MS = 30_000;

/** The token endpoint answered, but gave no token. */
export class NoToken extends Error {
  readonly response: Response;

  constructor(response: Response, cause: unknown) {
    const { error } = cause as { error?: string };
    super(`The token endpoint answered HTTP ${response.status}: ${error ?? (cause as Error).message}`);
    this.response = response;
  }
}

/** The library also escapes `-`, `_` and `.`, which the many servers that decode nothing then refuse. */
const basic =
  (secret: string): oauth.ClientAuth =>
  (_server, { client_id: id }, _body, headers) =>
    headers.set("authorization", `Basic ${btoa([id, secret].map(encodeURIComponent).join(":"))}`);

/** Access tokens by the client credentials grant, RFC 6749 section 4.4. Calls that need one at once share a request. */
export function accessTokens(
  settings: OAuth2,
  secret: string | undefined,
  send: typeof fetch,
  timeoutMs: number,
) {
  const { tokenUrl, clientId, scope, params, credentialsIn } = settings;
  const [server, client] = [{ issuer: tokenUrl, token_endpoint: tokenUrl }, { client_id: clientId }];
  const withSecret = credentialsIn === "body" ? oauth.ClientSecretPost : basic;
  const authentication = secret === undefined ? oauth.TlsClientAuth() : withSecret(secret);
  let held: { token: string; renewAt: number } | undefined;
  let coming: Promise<string> | undefined;

  async function request(): Promise<string> {
    const asked = performance.now();
    const response = await oauth.clientCredentialsGrantRequest(
      server,
      client,
      authentication,
      { ...params, ...(scope && { scope }) },
      {
        signal: AbortSignal.timeout(timeoutMs),
        [oauth.customFetch]: send,
        // The address has been checked already, and is plain http only on this machine.
        [oauth.allowInsecureRequests]: true,
      },
    );
    const { access_token: token, expires_in: seconds = Infinity } = await oauth
      .processClientCredentialsResponse(server, client, response)
      .catch((error: unknown) => Promise.reject(new NoToken(response, error)));
    held = { token, renewAt: asked + Math.max(seconds * 500, seconds * 1000 - RENEW_EARLY_MS) };
    return token;
  }

  return {
    /** The token in hand, if it is still good. */
    current: () => (held && performance.now() < held.renewAt ? held.token : undefined),
    renew: () => (coming ??= request().finally(() => (coming = undefined))),
    forget(token: string): void {
      if (held?.token === token) held = undefined;
    },
  };
}
