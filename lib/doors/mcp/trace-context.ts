import { AsyncLocalStorage } from "node:async_hooks";
import { TRACEPARENT_META_KEY } from "@modelcontextprotocol/server";

const TRACEPARENT = /^[0-9a-f]{2}-[0-9a-f]{32}-[0-9a-f]{16}-[0-9a-f]{2}$/;

const current = new AsyncLocalStorage<string>();

/** MCP carries a trace's context in a request's `_meta` (SEP-414). One that is malformed must not fail the call. */
export function underTrace<T>(meta: Record<string, unknown> | undefined, work: () => T): T {
  const traceparent = meta?.[TRACEPARENT_META_KEY];
  return typeof traceparent === "string" && TRACEPARENT.test(traceparent)
    ? current.run(traceparent, work)
    : work();
}

/** Tells the gateway which trace the call in hand belongs to. */
export const tracedFetch: typeof fetch = (address, init) => {
  const traceparent = current.getStore();
  return fetch(address, traceparent ? { ...init, headers: { ...init?.headers, traceparent } } : init);
};
