import type { IncomingMessage, ServerResponse } from "node:http";
import { LRUCache } from "lru-cache";
import type { Logger } from "pino";
import type { Gateway } from "../../engine/gateway";
import { authenticateDrafter } from "../../features/config/drafter-request";
import { authenticateAgent, authenticateIn, type AgentRequest } from "../../features/intents/agent-request";
import { authenticateExecutor } from "../../features/intents/executors/executor-request";
import { MAX_REQUEST_BYTES } from "../../kernel/agents/request";
import { isRefusal, refuse, type Refusal } from "../../kernel/refusal";
import { ACCESS_TYPE } from "../../sdk/request-types";
import { readBody } from "./body";
import { sendJson, sendProblem } from "./problem";
import { matchPath, type Call, type Route } from "./route";
import { ROUTES } from "./routes";
import { throttle } from "./throttle";
import { MAX_WAITING, waitingRoom } from "./waiting-room";

const noBearer = refuse(
  "unauthenticated",
  "token_missing",
  `Send Authorization: Bearer with a JWS of typ ${ACCESS_TYPE}`,
);

const MAX_KEY_LENGTH = 256;

/** The header of a JWS names the key that it claims to be signed with, and takes no decoding to compare. */
const claimedKeyOf = (compact: string) => compact.slice(0, MAX_KEY_LENGTH).split(".", 1)[0]!;

/** Somebody who adds ?dryRun=1 where there is no dry run, or misspells it, must not find the thing done. */
function checkQueryOfPost({ method, docs }: Route, search: string | undefined): Refusal | undefined {
  if (method !== "POST" || !search) return undefined;
  const names = Object.keys(docs?.query?.shape ?? {});
  const given = new URLSearchParams(search);
  if ([...given].every(([name, value]) => names.includes(name) && value && given.getAll(name).length === 1))
    return undefined;
  const message =
    names.length > 0
      ? `The query takes only ${names.join(" and ")}, once and with a value`
      : "This takes no query";
  return refuse("invalid", "invalid_query", message);
}

export interface Api {
  handle(request: IncomingMessage, response: ServerResponse): Promise<void>;
  /** Puts a person's request ahead of any flood, since it may be the freeze that ends it. */
  makeWay<T>(work: Promise<T>): Promise<T>;
  /** Requests that failed authentication. They are counted and never logged. */
  unauthenticated(): number;
}

/** The agents' door: finds the route, authenticates, calls it and formats what it returns. */
export function createApi(gateways: readonly Gateway[], log: Logger, requestsPerSecond: number): Api {
  const overRate = throttle(requestsPerSecond);
  /** Where each agent's key last led, so that a realm which is stuck holds up no other. */
  const realms = new LRUCache<string, Gateway>({ max: MAX_WAITING });
  const room = waitingRoom((key) => realms.get(key)?.isBusy() ?? false);
  let unauthenticated = 0;

  /** Another replica may have enrolled the signer a moment ago, so a stranger is refused only once this one has caught up. */
  async function identify<T>(authenticate: () => T | Refusal): Promise<T | Refusal> {
    let signed = authenticate();
    if (isRefusal(signed) && signed.code === "bad_signature") {
      const learned = gateways.map((gateway) => {
        const { size } = gateway.peek();
        return gateway.read((state) => state.size > size);
      });
      if ((await Promise.all(learned)).includes(true)) signed = authenticate();
    }
    if (isRefusal(signed)) unauthenticated++;
    return signed;
  }

  async function admit(compact: string, typ: string): Promise<AgentRequest | Refusal> {
    const signed = await identify(() => authenticateAgent(gateways, compact, typ));
    if (isRefusal(signed)) return signed;
    realms.set(claimedKeyOf(compact), signed.gateway);
    return overRate(`${signed.gateway.id} ${signed.signer.root}`) ?? signed;
  }

  async function admitReviewer(token: string) {
    const signed = await identify(() =>
      authenticateIn(gateways, token, ACCESS_TYPE, (gateway) => gateway.peek().oversight.reviewers),
    );
    return isRefusal(signed)
      ? signed
      : (overRate(`${signed.gateway.id} reviewer ${signed.signer.id}`) ?? signed);
  }

  async function answer(route: Route, call: Call): Promise<unknown> {
    if (route.auth === "none") return route.handle(call, gateways);
    const isSigned = route.auth === "signed" || route.auth === "executor";
    const body = isSigned ? await readBody(call.request, MAX_REQUEST_BYTES) : "";
    if (isRefusal(body)) return body;
    const token = isSigned
      ? body.toString().trim()
      : /^Bearer +(.+)$/i.exec(call.request.headers.authorization ?? "")?.[1]?.trim();
    if (token === undefined) return noBearer;
    const shed = await room.wait(claimedKeyOf(token));
    if (shed) return shed;
    if (route.auth === "signed" || route.auth === "detached") {
      const signed = await admit(token, route.typ);
      return isRefusal(signed) ? signed : route.handle(call, signed);
    }
    if (route.auth === "executor") {
      const signed = await identify(() => authenticateExecutor(gateways, token, route.typ));
      return isRefusal(signed) ? signed : route.handle(call, signed);
    }
    if (route.auth === "drafter") {
      const signed = await identify(() => authenticateDrafter(gateways, token));
      if (isRefusal(signed)) return { ...signed, refused: "unauthenticated" };
      return overRate(`${signed.gateway.id} drafter ${signed.author.id}`) ?? route.handle(call, signed);
    }
    const access = await (route.auth === "reviewer" ? admitReviewer(token) : admit(token, ACCESS_TYPE));
    // Whatever is wrong with a bearer token, the caller is simply not authenticated.
    if (isRefusal(access))
      return access.refused === "malformed" || access.refused === "invalid"
        ? { ...access, refused: "unauthenticated" }
        : access;
    const { gateway, signer } = access;
    if (route.auth === "reviewer")
      return route.handle(call, gateway, { realm: gateway.id, reviewer: signer.id });
    return route.handle(call, gateway, { realm: gateway.id, agent: signer.id });
  }

  async function respond(route: Route, call: Call, response: ServerResponse) {
    try {
      const result = await answer(route, call);
      if (isRefusal(result)) sendProblem(response, result);
      else sendJson(response, 200, result);
    } catch (error) {
      log.error({ err: error, route: route.path }, "A request failed");
      sendProblem(
        response,
        refuse("unavailable", "unavailable", "The request could not be completed. Send it again"),
      );
    }
  }

  async function handle(request: IncomingMessage, response: ServerResponse) {
    const [pathname = "", search] = request.url!.split(/\?(.*)/s);
    const route = ROUTES.find((one) => one.method === request.method && matchPath(one, pathname));
    if (!route) {
      const allowed = ROUTES.filter((one) => matchPath(one, pathname)).map(({ method }) => method);
      if (allowed.length === 0)
        return sendProblem(response, refuse("absent", "not_found", "There is no such endpoint"));
      response.setHeader("allow", allowed.join(", "));
      return sendProblem(
        response,
        refuse("malformed", "method_not_allowed", `Use ${allowed.join(" or ")}`),
        405,
      );
    }
    const query = search
      ? Object.fromEntries([...new URLSearchParams(search)].filter(([, value]) => value !== ""))
      : {};
    const badQuery = checkQueryOfPost(route, search);
    if (badQuery) return sendProblem(response, badQuery);
    const call = { request, path: matchPath(route, pathname)!, query };
    const tracing = route.auth === "none" ? undefined : gateways[0]?.tracing;
    if (!tracing) return respond(route, call, response);
    return tracing.request(route.path, request, response, () => respond(route, call, response));
  }

  return { handle, makeWay: room.makeWay, unauthenticated: () => unauthenticated };
}
