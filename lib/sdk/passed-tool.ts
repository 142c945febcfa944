import type { Agent } from "./agent";
import { refusalAsResult, type AgentTool } from "./tool";
import type { PassedTools } from "./tool-wire";

/** An upstream MCP server's tool. Its arguments and its answers are not ours to change. */
export function passedTool(
  agent: Agent,
  name: string,
  { connector, tool }: PassedTools["items"][number],
): AgentTool {
  return {
    name,
    title: tool.title ?? tool.name,
    description: tool.description ?? "",
    inputSchema: tool.inputSchema,
    readOnly: tool.annotations?.readOnlyHint === true,
    upstream: tool,
    call: (input, { signal } = {}) =>
      agent.passThrough(connector, tool.name, input ?? {}, signal).then(
        (passed) => ({
          isError: !passed.result || passed.result.isError === true,
          value: passed.result ?? { error: passed.error },
          passed,
        }),
        refusalAsResult,
      ),
  };
}
