import { randomBytes } from "node:crypto";
import type { IncomingMessage } from "node:http";
import type { Handler } from "./console";
import { CLIENT_HEADER, NONCE_HEADER, PATH_HEADER } from "./request-headers";

const FIXED_HEADERS = {
  "x-content-type-options": "nosniff",
  "x-frame-options": "DENY",
  "referrer-policy": "same-origin",
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
  "permissions-policy": "camera=(), microphone=(), geolocation=(), payment=()",
};

// Cedar runs as WebAssembly, in the auditor's checks and in the policy editor.
const contentPolicy = (nonce: string) =>
  [
    "default-src 'none'",
    `script-src 'nonce-${nonce}' 'strict-dynamic' 'wasm-unsafe-eval'`,
    `style-src 'self' 'nonce-${nonce}'`,
    "img-src 'self' data:",
    "font-src 'self'",
    "connect-src 'self'",
    "worker-src 'self'",
    "form-action 'self'",
    "base-uri 'none'",
    "frame-ancestors 'none'",
  ].join("; ");

/** Counts back from our own end of X-Forwarded-For, because a client can write the rest. */
function clientOf({ headers, socket }: IncomingMessage, proxies: number): string {
  const hops = [...String(headers["x-forwarded-for"] ?? "").split(","), socket.remoteAddress];
  return hops.at(-1 - proxies)?.trim() || String(socket.remoteAddress);
}

/** What stands between a browser and the console: one origin, no writes from any other, and strict headers. */
export function guardConsole(url: string, proxies: number, pages: Handler): Handler {
  const { protocol, host: publicHost } = new URL(url);
  const secure = protocol === "https:";

  return async (request, response) => {
    const { headers, method } = request;
    const nonce = randomBytes(16).toString("base64");
    const policy = contentPolicy(nonce);
    response.setHeaders(new Map(Object.entries({ ...FIXED_HEADERS, "content-security-policy": policy })));
    if (secure) response.setHeader("strict-transport-security", "max-age=31536000");
    const refuse = (status: number, text: string) =>
      void response.writeHead(status, { "content-type": "text/plain" }).end(`${text}\n`);

    if (!request.url!.startsWith("/")) return refuse(400, "The request's target must be a path.");
    // Without TLS the console answers only as localhost, on any forwarded port. That defeats DNS rebinding.
    const host = secure ? publicHost : (headers.host ?? "");
    if (!secure && !/^localhost(:\d+)?$/.test(host)) {
      return void response.writeHead(307, { location: url + request.url }).end();
    }
    if (method !== "GET" && method !== "HEAD" && headers.origin !== `${protocol}//${host}`) {
      return refuse(403, `The console takes changes only from its own pages, at ${url}.`);
    }

    Object.assign(headers, {
      // Next reads the nonce for its own scripts from this header of the request.
      "content-security-policy": policy,
      "x-forwarded-host": host,
      // After a server action redirects, Next fetches the new page from our own port, which speaks no TLS.
      "x-forwarded-proto": "http",
      [NONCE_HEADER]: nonce,
      [CLIENT_HEADER]: clientOf(request, proxies),
      [PATH_HEADER]: request.url,
    });
    await pages(request, response);
  };
}
