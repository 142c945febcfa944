import type { Logger } from "pino";
import { memberAt } from "../../formats/member-at";
import type { HttpCall, HttpTarget } from "../../kernel/catalogue/http-call";
import { resultNamesOf } from "../../kernel/catalogue/http-faults";
import type { HttpConnector } from "../../kernel/catalogue/outside-connector";
import { isRefusal, refuse } from "../../kernel/refusal";
import type { BlockOn, CallAnswer, Connector, Handle, LookUpAnswer, Order } from "./connector";
import { findIn, meaningOf } from "./http-answer";
import { httpClient, type HttpAnswer, type Unsent } from "./http-client";
import { fillRequest, isPathSegment } from "./http-request";
import { RECORD_TIMEOUT_MS, templateValuesOf, timeoutMsOf } from "./outside";

const MAX_HANDLE_LENGTH = 500;

/** What the look-up needs of an answer, if all of it is there. */
function handleIn({ lookup }: HttpCall, body: unknown): Handle | undefined {
  const members = resultNamesOf(lookup).map((name) => [name, memberAt({ result: body }, name)] as const);
  const isUsable = ([name, value]: (typeof members)[number]) =>
    (typeof value === "number" || (typeof value === "string" && value.length <= MAX_HANDLE_LENGTH)) &&
    (!lookup!.path.includes(`\${${name}}`) || isPathSegment(String(value)));
  return members.length > 0 && members.every(isUsable) ? (Object.fromEntries(members) as Handle) : undefined;
}

function lookupOf({ operation, handle }: Pick<Order, "operation" | "handle">): HttpTarget | undefined {
  const { lookup, search } = operation.http!;
  return handle || resultNamesOf(lookup).length === 0 ? lookup : search;
}

function answerTo(order: Order, { status, body, retryAfterMs, isTokenRefused }: HttpAnswer): CallAnswer {
  const call = order.operation.http!;
  const code = `http_${status}`;
  const retry = { status: "retry", code, afterMs: retryAfterMs ?? 0 } as const;
  if (isTokenRefused) return order.deferred?.code === code ? { status: "failed", code, result: body } : retry;

  const reading = meaningOf(call, status, body, templateValuesOf(order));
  const handle = handleIn(call, body);
  const unknown = (mismatch: string) =>
    ({ status: "unknown", code, result: body, handle, mismatch }) as const;
  switch (reading.meaning) {
    case "executed":
      return { status: "executed", result: body };
    case "failed":
      return { status: "failed", code, result: body };
    case "unknown":
      return unknown(reading.mismatch);
    case "retry":
      // A proxy also answers 503 when it loses the answer to a request that it passed on.
      return status === 503 && retryAfterMs === undefined && call.retry!.includes(503)
        ? unknown("HTTP 503 came without Retry-After, so it does not show that nothing happened")
        : retry;
    case "pending":
      return lookupOf({ ...order, handle })
        ? { status: "pending", result: body, handle }
        : unknown(
            `HTTP ${status} is pending, but gives no usable ${resultNamesOf(call.lookup).join(" or ")} to look up`,
          );
  }
}

function lookUpAnswerTo(order: Order, lookup: HttpTarget, answer: HttpAnswer): LookUpAnswer {
  const { status, retryAfterMs } = answer;
  if (status === 429) return { status: "busy", afterMs: retryAfterMs ?? 0 };
  const values = templateValuesOf(order);
  const isSuccess = status < 300;
  // Only the action's own item goes on, since the agent reads the result.
  const found = lookup.find && isSuccess ? findIn(lookup.find, answer.body, values) : { item: answer.body };
  if ("mismatch" in found) return { status: "unknown", mismatch: `The look-up: ${found.mismatch}` };
  const reading = meaningOf(lookup, status, found.item, values);
  const { meaning } = reading;
  if (meaning === "executed" || meaning === "failed") return { status: meaning, result: found.item };
  if (meaning !== "unknown")
    return { status: "pending", result: found.item, handle: handleIn(order.operation.http!, found.item) };
  return {
    status: "unknown",
    mismatch: `The look-up: ${reading.mismatch}`,
    isFound: isSuccess,
    isSurprise: isSuccess && lookup.pending !== undefined,
  };
}

/** Performs operations by calling an existing HTTP service. One call sends one request at most. */
export function httpConnector(connector: HttpConnector, blockOn: BlockOn, log: Logger): Connector {
  const client = httpClient(connector);
  const timeoutMs = timeoutMsOf(connector);

  function requestFor(order: Order, call: HttpCall) {
    const request = fillRequest(connector.url, call, templateValuesOf(order));
    if (order.traceparent && !isRefusal(request)) request.headers.set("traceparent", order.traceparent);
    return request;
  }

  /** The order goes back to wait, where a freeze pauses it and anything else ends it. */
  async function lastCheck(id: string): Promise<Unsent | undefined> {
    const code = await blockOn(id).catch(() => "not_performed");
    return code === undefined ? undefined : { ...refuse("conflict", code, "A stop came first"), afterMs: 0 };
  }

  return {
    deduplicates: false,
    async execute(order) {
      const request = requestFor(order, order.operation.http!);
      const answer: HttpAnswer | Unsent = isRefusal(request)
        ? request
        : await client.send(request, timeoutMs, () => lastCheck(order.id));
      if (!isRefusal(answer)) return answerTo(order, answer);
      const { code, afterMs, message } = answer;
      log.warn({ intent: order.id, connector: connector.id }, message);
      return afterMs === undefined ? { status: "failed", code } : { status: "retry", code, afterMs };
    },
    async findRecord({ key, path }, value) {
      const call = { method: "GET" as const, path: path!, executed: [200] };
      const request = fillRequest(connector.url, call, new Map([[`params.${key}`, value]]));
      // What cannot go in a path is the key of no record.
      if (isRefusal(request)) return undefined;
      const { status, body } = await client.read(request, Math.min(timeoutMs, RECORD_TIMEOUT_MS));
      if (status === 404) return undefined;
      if (status !== 200) throw new Error(`The look-up answered HTTP ${status}`);
      return { answer: body };
    },
    async lookUp(order) {
      const lookup = lookupOf(order);
      const request = lookup && requestFor(order, { ...lookup, method: "GET" });
      if (!request || isRefusal(request)) return { status: "unknown" };
      return lookUpAnswerTo(order, lookup, await client.read(request, timeoutMs));
    },
    close: client.close,
  };
}
