import type { Logger } from "pino";
import { textUpTo } from "../../formats/text-up-to";
import type { HttpCall } from "../../kernel/catalogue/http-call";
import type { HttpConnector } from "../../kernel/catalogue/outside-connector";
import { readJson } from "../../kernel/crypto/json";
import { isRefusal, type Refusal } from "../../kernel/refusal";
import type { Connector, ConnectorAnswer, Order } from "./connector";
import { fillRequest, meaningOf } from "./http-request";
import {
  MAX_RESULT_BYTES,
  RECORD_TIMEOUT_MS,
  RESULT_TOO_LARGE,
  secretsOf,
  templateValuesOf,
  timeoutMsOf,
} from "./outside";

/** Errors that come before a connection exists, and so prove that nothing was sent. */
const NEVER_CONNECTED = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT)$/;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** JSON if it is JSON, else text. A number that a double would round, such as a 64-bit id, becomes a string. */
export function parseAnswer(text: string): unknown {
  if (isRefusal(readJson(text))) return text || undefined;
  const isLong = (token: string) => token[0] !== '"' && token.replace(/\D/g, "").length > 15;
  const keep = (token: string) => (isLong(token) && String(Number(token)) !== token ? `"${token}"` : token);
  return JSON.parse(text.replace(STRING_OR_NUMBER, keep));
}

export async function bodyOf(response: Response): Promise<unknown> {
  const text = await textUpTo(response.body, MAX_RESULT_BYTES);
  return text === undefined ? RESULT_TOO_LARGE : parseAnswer(text);
}

/** Performs operations by calling an existing HTTP service. It never sends an order twice. */
export function httpConnector(connector: HttpConnector, log: Logger): Connector {
  /** A refusal means that no request left. */
  async function send(order: Order, call: HttpCall): Promise<ConnectorAnswer | Refusal> {
    const secrets = secretsOf(connector);
    if (isRefusal(secrets)) return secrets;
    const request = fillRequest(connector.url, call, templateValuesOf(order));
    if (isRefusal(request)) return request;
    for (const [name, value] of Object.entries(secrets.headers)) request.headers.set(name, value);
    if (order.traceparent) request.headers.set("traceparent", order.traceparent);
    // A redirect would carry the credentials, and perhaps the order, to an address that nobody signed.
    const init = {
      ...request,
      redirect: "manual" as const,
      signal: AbortSignal.timeout(timeoutMsOf(connector)),
    };
    const response = await fetch(request.url, init);
    const body = await bodyOf(response);
    const status = meaningOf(call, response.status, body === RESULT_TOO_LARGE ? undefined : body);
    return {
      status,
      code: status === "executed" ? undefined : `http_${response.status}`,
      result: secrets.redact(body),
    };
  }

  return {
    deduplicates: false,
    async execute(order) {
      try {
        const answer = await send(order, order.operation.http!);
        if (!isRefusal(answer)) return answer;
        log.warn({ intent: order.id, connector: connector.id }, answer.message);
        return { status: "failed", code: answer.code };
      } catch (error) {
        if (!NEVER_CONNECTED.test((error as { cause?: { code?: string } }).cause?.code ?? "")) throw error;
        return { status: "failed", code: "connector_unreachable" };
      }
    },
    async findRecord({ key, path }, value) {
      const secrets = secretsOf(connector);
      if (isRefusal(secrets)) throw new Error(secrets.message);
      const call = { method: "GET" as const, path: path!, executed: [200] };
      const request = fillRequest(connector.url, call, new Map([[`params.${key}`, value]]));
      // What cannot go in a path is the key of no record.
      if (isRefusal(request)) return undefined;
      for (const [name, secret] of Object.entries(secrets.headers)) request.headers.set(name, secret);
      const signal = AbortSignal.timeout(Math.min(timeoutMsOf(connector), RECORD_TIMEOUT_MS));
      const response = await fetch(request.url, { ...request, redirect: "manual", signal });
      const body = await bodyOf(response);
      if (response.status === 404) return undefined;
      if (response.status !== 200) throw new Error(`The look-up answered HTTP ${response.status}`);
      return { answer: secrets.redact(body) };
    },
    async lookUp(order) {
      const { lookup } = order.operation.http!;
      const answer = lookup && (await send(order, { ...lookup, method: "GET" }));
      return !answer || isRefusal(answer) ? { status: "unknown" } : { ...answer, code: undefined };
    },
  };
}
