import type { IncomingMessage } from "node:http";
import type { z } from "zod";
import type { AgentCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import type { DrafterRequest } from "../../features/config/drafter-request";
import type { AgentRequest } from "../../features/intents/agent-request";
import type { ExecutorRequest } from "../../features/intents/executors/executor-request";
import type { ReviewerCaller } from "../../features/oversight/reviewer-caller";

export interface Call {
  request: IncomingMessage;
  /** The path's `:name` parts, as they were sent. */
  path: Record<string, string>;
  query: Record<string, string>;
}

/** What the OpenAPI description says of a route. Give the very schemas that the handler parses with. */
export interface RouteDocs {
  /** The operationId, from which generated clients name their method. */
  id: string;
  summary: string;
  description?: string;
  query?: z.ZodObject;
  /** The claims of a signed body, besides iss, aud, iat and exp. */
  claims?: z.ZodObject;
  /** A JSON body, or the media type of any other. */
  body?: z.ZodType | string;
  answer: z.ZodType;
}

const patterns = new WeakMap<Route, RegExp>();

/** The path's `:name` parts, if it is this route's. */
export function matchPath(route: Route, pathname: string): Call["path"] | undefined {
  if (!patterns.has(route))
    patterns.set(
      route,
      new RegExp(`^${route.path.replaceAll(".", "\\.").replace(/:(\w+)/g, "(?<$1>[^/]+)")}$`),
    );
  const match = patterns.get(route)!.exec(pathname);
  return match ? (match.groups ?? {}) : undefined;
}

/** A handler resolves to the JSON body of a 200, or to a refusal. */
export type Route = { method: "GET" | "POST"; path: string; docs?: RouteDocs } & (
  | { auth: "none"; handle(call: Call, gateways: readonly Gateway[]): Promise<unknown> }
  /** The body is a JWS of this `typ`, signed by an agent. */
  | { auth: "signed"; typ: string; handle(call: Call, signed: AgentRequest): Promise<unknown> }
  /** `Authorization: Bearer` with a JWS of this `typ`, in which an agent has signed the digest of the body. */
  | { auth: "detached"; typ: string; handle(call: Call, signed: AgentRequest): Promise<unknown> }
  /** The body is a JWS of this `typ`, signed by an outside executor. */
  | { auth: "executor"; typ: string; handle(call: Call, signed: ExecutorRequest): Promise<unknown> }
  /** `Authorization: Bearer` with an access token. */
  | { auth: "bearer"; handle(call: Call, gateway: Gateway, caller: AgentCaller): Promise<unknown> }
  /** `Authorization: Bearer` with a token that a drafting key signed for this body. */
  | { auth: "drafter"; handle(call: Call, signed: DrafterRequest): Promise<unknown> }
  /** An access token that a reviewer signed. */
  | { auth: "reviewer"; handle(call: Call, gateway: Gateway, caller: ReviewerCaller): Promise<unknown> }
);
