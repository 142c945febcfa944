import type { IncomingMessage } from "node:http";
import { Readable } from "node:stream";
import type { AgentCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { authenticateAgent } from "../../features/intents/agent-request";
import { isRefusal, refuse } from "../../kernel/refusal";
import { Agent, type Relayed } from "../../sdk/agent";
import { ProcuraError } from "../../sdk/error";
import { ACCESS_TYPE } from "../../sdk/request-types";
import type { Call } from "../../sdk/transport";
import { STATUS_OF } from "./problem";
import { matchPath, type Route } from "./route";

/** Ends a tool's run at the point where it needs the agent's key, which the gateway never has. */
export class SignatureWanted extends Error {
  readonly wanted: { typ: string; claims: object };

  constructor(typ: string, claims: object) {
    super("The agent must sign");
    this.wanted = { typ, claims };
  }
}

interface Holder extends Pick<Relayed, "grant" | "model"> {
  jti?: string | undefined;
  /** What an earlier run of the same call wanted signed. */
  signed?: string | undefined;
}

/** The SDK's own client, calling `routes` in this process for a caller that has been authenticated. */
export function relayedAgent(routes: Route[], gateway: Gateway, caller: AgentCaller, holder: Holder): Agent {
  const { grant, model, jti = "", signed } = holder;

  async function answer({ method, path, query = {}, prepare }: Call): Promise<unknown> {
    const { body = "" } = await prepare();
    const pathname = `/api/v1${path}`;
    const route = routes.find((one) => one.method === method && matchPath(one, pathname))!;
    const given = Object.entries(query).flatMap(([name, value]) =>
      value === undefined ? [] : [[name, String(value)]],
    );
    const call = {
      request: Object.assign(Readable.from([Buffer.from(body)]), { headers: {} }) as IncomingMessage,
      path: matchPath(route, pathname)!,
      query: Object.fromEntries(given) as Record<string, string>,
    };
    if (route.auth === "bearer") return route.handle(call, gateway, caller);
    if (route.auth !== "signed" && route.auth !== "detached") throw new Error(`No agent calls ${route.path}`);
    const request = authenticateAgent([gateway], signed!, route.typ);
    if (isRefusal(request)) return request;
    return request.signer.id === caller.agent
      ? route.handle(call, request)
      : refuse("unauthenticated", "bad_signature", "The call is signed by another agent");
  }

  return new Agent({
    url: "",
    aud: gateway.peek().identity!.origin,
    agent: caller.agent,
    grant,
    model,
    newJti: () => jti,
    async sign(typ, claims = {}) {
      if (typ !== ACCESS_TYPE && signed === undefined) throw new SignatureWanted(typ, claims);
      return signed ?? "";
    },
    async send<Answer>(call: Call) {
      const answered = await answer(call);
      if (!isRefusal(answered)) return answered as Answer;
      throw new ProcuraError(answered.code, answered.message, { status: STATUS_OF[answered.refused] });
    },
  });
}
