import { isDeepStrictEqual } from "node:util";
import { fetch as fetchWith } from "undici";
import { retryAfterMs } from "../../formats/retry-after";
import type { HttpConnector } from "../../kernel/catalogue/outside-connector";
import { namesIn } from "../../kernel/catalogue/template";
import { isRefusal, refuse, type Refusal } from "../../kernel/refusal";
import { bodyOf } from "./http-answer";
import { neverConnected, openConnections, type Pems } from "./http-connection";
import type { FilledRequest } from "./http-request";
import { namedSecret } from "./named-secret";
import { accessTokens, NoToken } from "./oauth2";
import { redactorOf, secretsOf, timeoutMsOf } from "./outside";

export interface HttpAnswer {
  status: number;
  /** With the connector's secrets blanked. */
  body: unknown;
  retryAfterMs: number | undefined;
  /** The access token was refused, so the request was not performed. The next one gets a new token. */
  isTokenRefused: boolean;
}

/** The request did not leave. With `afterMs`, it is worth trying again. */
export type Unsent = Refusal & { afterMs?: number };

const unsent = (code: string, message: string) => refuse("unavailable", code, message);

function retryAfterIn({ headers }: Response): number | undefined {
  const header = headers.get("retry-after");
  return header === null ? undefined : retryAfterMs(header, Date.now());
}

function withoutToken(error: unknown): Unsent {
  const refusal = unsent("no_access_token", (error as Error).message);
  if (!(error instanceof NoToken) || ![429, 503].includes(error.response.status)) return refusal;
  return { ...refusal, afterMs: retryAfterIn(error.response) ?? 0 };
}

type Credentials = Pems & { clientSecret?: string };

export function credentialsOf({ tls, oauth2 }: HttpConnector): Credentials | Refusal {
  const credentials: Record<string, string> = {};
  for (const [name, reference] of Object.entries({ ...tls, clientSecret: oauth2?.clientSecret })) {
    const secret = namedSecret(namesIn(reference ?? "")[0]?.replace("secrets.", ""));
    if (isRefusal(secret)) return secret;
    // Many places that hold variables cannot hold a line break.
    if (secret) credentials[name] = secret.startsWith("-----") ? secret.replaceAll("\\n", "\n") : secret;
  }
  return credentials;
}

function openSession(connector: HttpConnector, credentials: Credentials) {
  const { clientSecret, ...pems } = credentials;
  const timeoutMs = timeoutMsOf(connector);
  const dispatcher = openConnections(pems, timeoutMs);
  // A redirect would carry the credentials, and perhaps the order, to an address that nobody signed.
  const send = ((url: string, init: object) =>
    fetchWith(url, { ...init, redirect: "manual", dispatcher })) as unknown as typeof fetch;
  const tokens = connector.oauth2 && accessTokens(connector.oauth2, clientSecret, send, timeoutMs / 2);
  return { dispatcher, send, tokens, credentials };
}

/** Sends requests with a connector's headers, certificate and access token. */
export function httpClient(connector: HttpConnector) {
  let session: ReturnType<typeof openSession> | undefined;

  function sessionNow() {
    const credentials = credentialsOf(connector);
    if (isRefusal(credentials)) return credentials;
    if (session && isDeepStrictEqual(session.credentials, credentials)) return session;
    try {
      // When a secret's file is replaced, calls in flight keep the old connections, which close when idle.
      return (session = openSession(connector, credentials));
    } catch (error) {
      return unsent(
        "secret_unusable",
        `The certificate or its key cannot be used: ${(error as Error).message}`,
      );
    }
  }

  /** It throws if the request may have left. `lastCheck` is asked after any wait for a token. */
  async function send(
    request: FilledRequest,
    timeoutMs: number,
    lastCheck?: () => Promise<Unsent | undefined>,
  ): Promise<HttpAnswer | Unsent> {
    const [secrets, opened] = [secretsOf(connector), sessionNow()];
    if (isRefusal(secrets)) return secrets;
    if (isRefusal(opened)) return opened;
    const { tokens, credentials } = opened;
    const signal = AbortSignal.timeout(timeoutMs);
    let token = tokens?.current();
    if (tokens && !token) {
      try {
        token = await tokens.renew();
      } catch (error) {
        const never = neverConnected(error);
        return never ? unsent(never.reason.code, never.message) : withoutToken(error);
      }
      const block = await lastCheck?.();
      if (block) return block;
    }
    const headers = new Headers(request.headers);
    for (const [name, value] of Object.entries(secrets.headers)) headers.set(name, value);
    if (token) headers.set("authorization", `Bearer ${token}`);
    try {
      const response = await opened.send(request.url, { ...request, headers: [...headers], signal });
      const isTokenRefused = token !== undefined && response.status === 401;
      if (isTokenRefused) tokens!.forget(token!);
      const redact = redactorOf([token, credentials.clientSecret].filter((secret) => secret !== undefined));
      const body = redact(secrets.redact(await bodyOf(response)));
      return { status: response.status, body, retryAfterMs: retryAfterIn(response), isTokenRefused };
    } catch (error) {
      const never = neverConnected(error);
      if (!never) throw error;
      return unsent(never.reason.code, never.message);
    }
  }

  return {
    send,
    /** For a GET, which can be sent again at once if its token has been revoked. It throws if there is no answer. */
    async read(request: FilledRequest, timeoutMs: number): Promise<HttpAnswer> {
      let answer = await send(request, timeoutMs);
      if (!isRefusal(answer) && answer.isTokenRefused) answer = await send(request, timeoutMs);
      if (isRefusal(answer)) throw new Error(answer.message);
      return answer;
    },
    async close() {
      const closing = session?.dispatcher.close();
      session = undefined;
      await closing;
    },
  };
}
