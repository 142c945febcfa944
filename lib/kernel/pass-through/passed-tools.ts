import type { ConnectorSettings } from "../catalogue/connector";
import type { Operation } from "../catalogue/operation";
import { passedName, type McpConnector } from "../catalogue/outside-connector";
import { missing } from "../change";
import { currentOperations } from "../lookup";
import { refuse, type Refusal } from "../refusal";
import type { RealmState } from "../state";

const DEFAULT_CALLS_PER_MINUTE = 3000;

export const callsPerMinuteOf = ({ callsPerMinute = DEFAULT_CALLS_PER_MINUTE }: McpConnector) =>
  callsPerMinute;

const tooEarly = refuse("invalid", "invalid_change", "This needs version 2 of the rules");

/** Otherwise an agent could go round the operation's limits and approvals. */
const bothWays = (tool: string, operation: string, field: string) =>
  refuse(
    "conflict",
    "tool_guarded",
    `The tool ${tool} cannot both pass through and be guarded by ${operation}`,
    field,
  );

export function checkPassThrough(state: RealmState, connector: ConnectorSettings): Refusal | undefined {
  if (connector.type !== "mcp") return undefined;
  const { id, command, passThrough, callsPerMinute } = connector;
  if (state.rules < 2 && (command ?? passThrough ?? callsPerMinute)) return tooEarly;
  const names = new Set(passThrough?.map(passedName));
  const guard = currentOperations(state).find(
    (one) => one.connector === id && one.tool && names.has(one.tool.name),
  );
  return guard && bothWays(guard.tool!.name, guard.name, "connector.passThrough");
}

export function checkGuard(state: RealmState, { name, connector, tool }: Operation): Refusal | undefined {
  if (!tool) return undefined;
  if (state.rules < 2 && !tool.arguments) return tooEarly;
  return state.passedTools.get(connector)?.has(tool.name)
    ? bothWays(tool.name, name, "operation.tool")
    : undefined;
}

/** `tools` are the connectors whose pass-through tools an agent is to get. */
export function checkAgentTools(state: RealmState, tools: string[] | undefined): Refusal | undefined {
  if (tools && state.rules < 2) return tooEarly;
  const unknown = tools?.find((id) => state.connectors.get(id)?.type !== "mcp");
  return unknown === undefined ? undefined : missing(`MCP connector ${unknown}`, "tools");
}

export function notePassThrough({ passedTools }: RealmState, connector: ConnectorSettings): void {
  const before = passedTools.get(connector.id);
  if (connector.type !== "mcp" || !connector.passThrough) return void passedTools.delete(connector.id);
  const pins = connector.passThrough.map(
    (tool) => [passedName(tool), typeof tool === "string" ? before?.get(tool) : tool.pin] as const,
  );
  passedTools.set(connector.id, new Map(pins));
}

/** The connectors whose tools an agent gets. A sub-agent has only what its grant was narrowed to, so it gets none. */
export function toolConnectorsOf({ agents, passedTools }: RealmState, id: string): string[] {
  const { root, tools = [] } = agents.get(id)!;
  return root === id ? [...new Set(tools)].filter((connector) => passedTools.has(connector)) : [];
}
