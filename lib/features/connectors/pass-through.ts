import { definitionOf, pinnedTool, pinOf, toolNamed } from "../../adapters/connectors/upstream-mcp";
import type { Session } from "../../adapters/connectors/upstream-session";
import type { AgentCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { readJson } from "../../kernel/crypto/json";
import {
  checkCall,
  toolCallClaimsSchema,
  toolCallIdOf,
  toolChanged,
} from "../../kernel/pass-through/call-tool";
import { toolConnectorsOf } from "../../kernel/pass-through/passed-tools";
import { isRefusal, parseWith, refuse, type Refusal } from "../../kernel/refusal";
import type { PassedAnswer, PassedTools, UpstreamTool } from "../../sdk/tool-wire";
import type { AgentRequest } from "../intents/agent-request";
import { pinNamedTools } from "./pin-tools";

/** A server that is slow to list its tools must not keep an agent from its others. */
const LIST_TIMEOUT_MS = 10_000;

/** The cause may quote the server's address or command, so only the operator reads it. */
async function onUpstream<T>(
  gateway: Gateway,
  connector: string,
  work: (session: Session) => Promise<T>,
  timeoutMs?: number,
) {
  const done = await gateway.connector(connector).upstream!.use(async (session) => {
    await pinNamedTools(gateway, connector, session.tools);
    return { value: await work(session) };
  }, timeoutMs);
  if (!isRefusal(done)) return done.value;
  gateway.log.error({ connector }, done.message);
  return refuse(
    "unavailable",
    "connector_unreachable",
    `${connector} cannot be reached, so nothing was called`,
  );
}

/** The tools that pass through for the caller. One that has changed is left out, so no model reads its new words. */
export async function listPassedTools(gateway: Gateway, { agent }: AgentCaller): Promise<PassedTools> {
  const connectors = await gateway.read((state) =>
    state.agents.get(agent)!.suspended ? [] : toolConnectorsOf(state, agent),
  );
  const pinned =
    (connector: string) =>
    async ({ tools, redact }: Session) =>
      [...(gateway.peek().passedTools.get(connector) ?? [])].flatMap(([name, pin]) => {
        const tool = pinnedTool(tools, name, pin);
        return tool ? { connector, tool: redact(definitionOf(tool)) as UpstreamTool } : [];
      });
  const lists = await Promise.all(
    connectors.map((id) => onUpstream(gateway, id, pinned(id), LIST_TIMEOUT_MS)),
  );
  return {
    items: lists.flatMap((list) => (isRefusal(list) ? [] : list)),
    unreachable: connectors.filter((_id, position) => isRefusal(lists[position])),
  };
}

/** Logs a signed call, and then makes it. `body` holds its arguments. */
export async function passCall(request: AgentRequest, body: Buffer): Promise<PassedAnswer | Refusal> {
  const { gateway, compact, signer } = request;
  const { crypto } = gateway;
  const claims = parseWith(toolCallClaimsSchema, request.claims, "invalid_claims");
  if (isRefusal(claims)) return claims;
  const json = readJson(body);
  if (isRefusal(json)) return json;
  if (typeof json.value !== "object" || json.value === null || Array.isArray(json.value))
    return refuse("invalid", "invalid_params", "The arguments are a JSON object");
  if (crypto.digest(`${claims.jti}\n${body.toString()}`) !== claims.input)
    return refuse("invalid", "invalid_claims", "The body is not the one whose digest was signed", "input");

  const { connector, tool: name } = claims;
  const call = { agent: signer.id, connector, tool: name };
  // A call that cannot pass must not reach its server even as a request for the list.
  const fault =
    checkCall(gateway.peek(), call, gateway.now()) &&
    (await gateway.read((state, time) => checkCall(state, call, time)));
  if (fault) return fault;

  return onUpstream(gateway, connector, async (session): Promise<PassedAnswer | Refusal> => {
    const tool = toolNamed(session.tools, name);
    if (!tool) return toolChanged(name);
    const [id, digest] = [toolCallIdOf(crypto, signer.id, claims.jti), crypto.digest(compact)];
    const committed = await gateway.submit({
      command: { kind: "tool.call", id, pin: pinOf(tool), request: digest },
      objects: { [digest]: compact },
    });
    if (isRefusal(committed)) return committed;
    try {
      const result = await session.call(tool, json.value as Record<string, unknown>);
      return { result: session.redact(result) as PassedAnswer["result"] };
    } catch (error) {
      const { code, message, data } = error as Error & { code: unknown; data: unknown };
      if (typeof code === "number") return { error: { code, message, data } };
      gateway.log.warn({ err: error, connector, tool: name }, "A call that passed through got no answer");
      return refuse(
        "conflict",
        "call_unanswered",
        `${connector} gave no answer that could be read. It may have acted`,
      );
    }
  });
}
