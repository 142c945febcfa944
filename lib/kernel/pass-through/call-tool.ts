import { z } from "zod";
import { authenticateLogged } from "../agents/logged-request";
import { digestSchema, idSchema } from "../catalogue/names";
import type { McpConnector } from "../catalogue/outside-connector";
import { toolNameSchema } from "../catalogue/tool-call";
import { defineCommand } from "../command";
import type { Primitives } from "../crypto/primitives";
import { emptyMeter, reserve, spend, usageOf } from "../grants/meter";
import { isRefusal, parseWith, refuse, type Refusal } from "../refusal";
import type { RealmState } from "../state";
import { callsPerMinuteOf, toolConnectorsOf } from "./passed-tools";

export const TOOL_CALL_TYPE = "procura-tool+jwt";

/** The signed call is logged for good, so it has no room for anything but its claims. */
const MAX_SIGNED_CHARACTERS = 2048;
const WINDOW_SECONDS = 60;

export const toolCallClaimsSchema = z.object({
  jti: z.string().regex(/^[\w-]{16,64}$/, "Give 16 to 64 random letters, digits, hyphens or underscores"),
  connector: idSchema,
  tool: toolNameSchema,
  input: digestSchema.describe("The SHA-256, in hex, of the jti, a line feed and the body"),
});

interface Call {
  agent: string;
  connector: string;
  tool: string;
}

export const toolCallIdOf = (crypto: Primitives, agent: string, jti: string) =>
  crypto.digest(`${agent}\n${jti}`).slice(0, 32);

const callKey = (id: string) => `call ${id}`;
const meterKey = ({ agent, connector }: Call) => `${agent} ${connector}`;

export const toolChanged = (tool: string) =>
  refuse(
    "conflict",
    "tool_changed",
    `The tool ${tool} is no longer what was pinned, so it was not called. Two admins must sign its new pin`,
  );

/** Why this call may not pass now, whatever its tool's definition. */
export function checkCall(state: RealmState, call: Call, time: number): Refusal | undefined {
  const { agent, connector, tool } = call;
  if (!toolConnectorsOf(state, agent).includes(connector) || !state.passedTools.get(connector)!.has(tool))
    return refuse("absent", "unknown_tool", "No such tool passes through for you");
  if (state.agents.get(agent)!.suspended)
    return refuse("forbidden", "agent_suspended", "This agent is suspended");
  if (state.freezes.has("realm")) return refuse("forbidden", "realm_frozen", "The realm is frozen");
  if (state.freezes.has(`agent ${agent}`)) return refuse("forbidden", "agent_frozen", "This agent is frozen");
  const most = callsPerMinuteOf(state.connectors.get(connector) as McpConnector);
  return usageOf(state.toolMeters.get(meterKey(call)), time, WINDOW_SECONDS).count < most
    ? undefined
    : refuse("throttled", "too_many_calls", `An agent makes at most ${most} calls a minute to ${connector}`);
}

/** A call that is about to pass through. The agent signed the digest of its arguments, which are never logged. */
export const callTool = defineCommand({
  since: 2,
  schema: z.strictObject({
    kind: z.literal("tool.call"),
    id: z.string().regex(/^[0-9a-f]{32}$/),
    /** The pin of the tool as its server lists it now. */
    pin: digestSchema,
    /** The digest of the object that holds the signed call. */
    request: digestSchema,
  }),
  type: "tool.called",
  reads: (_state, { id }) => [callKey(id)],
  decide(state, command, context): (Call & { input: string }) | Refusal {
    const compact = context.objects?.[command.request] ?? "";
    if (compact.length > MAX_SIGNED_CHARACTERS)
      return refuse("too_large", "too_large", "A signed call is at most 2 KB");
    const request = authenticateLogged(state, state.agents, compact, TOOL_CALL_TYPE, context);
    if (isRefusal(request)) return request;
    const claims = parseWith(toolCallClaimsSchema, request.claims, "invalid_claims");
    if (isRefusal(claims)) return claims;
    const { jti, connector, tool, input } = claims;
    const call = { agent: request.signer.id, connector, tool, input };
    if (command.id !== toolCallIdOf(context.crypto, call.agent, jti))
      return refuse("invalid", "invalid_command", "The call's id is not that of its jti");
    if (context.history.get(callKey(command.id)))
      return refuse(
        "conflict",
        "call_repeated",
        "This call has already been passed on, and its answer is not kept",
      );
    const fault = checkCall(state, call, context.time);
    return fault ?? (state.passedTools.get(connector)!.get(tool) === command.pin ? call : toolChanged(tool));
  },
  remember: (history, _state, { command }) => history.set(callKey(command.id), {}),
  apply({ toolMeters }, { outcome, time }) {
    const meter = toolMeters.get(meterKey(outcome)) ?? emptyMeter();
    reserve(meter, 0n);
    spend(meter, 0n, time, WINDOW_SECONDS);
    toolMeters.set(meterKey(outcome), meter);
  },
});
