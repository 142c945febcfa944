import { STATUS_CODES, type OutgoingHttpHeaders, type ServerResponse } from "node:http";
import type { Refusal, RefusalKind } from "../../kernel/refusal";

export const STATUS_OF: Record<RefusalKind, number> = {
  malformed: 400,
  unauthenticated: 401,
  forbidden: 403,
  absent: 404,
  conflict: 409,
  too_large: 413,
  invalid: 422,
  throttled: 429,
  unavailable: 503,
};

export function sendJson(
  response: ServerResponse,
  status: number,
  body: unknown,
  headers?: OutgoingHttpHeaders,
): void {
  const text = JSON.stringify(body);
  response.writeHead(status, {
    "content-type": "application/json",
    "content-length": Buffer.byteLength(text),
    "cache-control": "no-store",
    "x-content-type-options": "nosniff",
    ...headers,
  });
  response.end(text);
}

/** RFC 9457. With the type `about:blank` the title is the status phrase, and `code` says what happened. */
export function sendProblem(
  response: ServerResponse,
  { refused, code, message, retryAfterSeconds = 1, ...more }: Refusal,
  status = STATUS_OF[refused],
): void {
  const headers: OutgoingHttpHeaders = { "content-type": "application/problem+json" };
  if (status === 429 || status === 503) headers["retry-after"] = `${retryAfterSeconds}`;
  if (status === 401) headers["www-authenticate"] = "Bearer";
  const problem = {
    ...more,
    type: "about:blank",
    title: STATUS_CODES[status],
    status,
    code,
    detail: message,
  };
  sendJson(response, status, problem, headers);
}
