import type { McpConnector } from "../../kernel/catalogue/outside-connector";
import { callsPerMinuteOf, toolConnectorsOf } from "../../kernel/pass-through/passed-tools";
import type { RealmState } from "../../kernel/state";
import type { ExposureScope } from "./bounds";

/** What passes through to one connector. No figure of the loss bound counts it. */
export interface PassedCalls {
  connector: string;
  tools: string[];
  /** For all the agents in scope together. */
  callsPerMinute: number;
}

/** An agent has these tools whatever its grants, so a grant's bound lists none. */
export function passedCallsOf(state: RealmState, scope: ExposureScope): PassedCalls[] {
  if (scope.of === "grant") return [];
  const agents = scope.of === "realm" ? [...state.agents.keys()] : [scope.id];
  const uses = agents.flatMap((id) => (state.agents.has(id) ? toolConnectorsOf(state, id) : []));
  return [...new Set(uses)].map((connector) => ({
    connector,
    tools: [...state.passedTools.get(connector)!.keys()],
    callsPerMinute:
      uses.filter((used) => used === connector).length *
      callsPerMinuteOf(state.connectors.get(connector) as McpConnector),
  }));
}
