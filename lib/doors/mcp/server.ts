import {
  INVALID_PARAMS,
  McpServer,
  ProtocolError,
  type CallToolResult,
  type Tool,
} from "@modelcontextprotocol/server";
import manifest from "../../../package.json" with { type: "json" };
import type { Agent } from "../../sdk/agent";
import { refusalAsResult, type AgentTool, type ToolResult } from "../../sdk/tool";
import { agentTools, INSTRUCTIONS, toolToCall } from "../../sdk/tools";
import { underTrace } from "./trace-context";

function describe({ name, title, description, inputSchema, readOnly, upstream }: AgentTool): Tool {
  if (upstream) return { ...upstream, name } as Tool;
  const annotations = { readOnlyHint: readOnly, destructiveHint: !readOnly, idempotentHint: true };
  return { name, title, description, inputSchema, annotations };
}

function answerOf({ isError, value, passed }: ToolResult, tool: AgentTool | undefined): CallToolResult {
  if (passed?.error) throw new ProtocolError(passed.error.code, passed.error.message, passed.error.data);
  if (passed) return passed.result as CallToolResult;
  const content = [{ type: "text" as const, text: JSON.stringify(value) }];
  // A client would hold our refusal against the upstream's output schema.
  return tool?.upstream ? { isError, content } : { isError, structuredContent: value, content };
}

const isInvalid = ({ value, passed }: ToolResult) =>
  !passed && (value.error as { code?: unknown } | undefined)?.code === "invalid_params";

/** Makes a server for each connection or request. The gateway decides every call, so a call need not list the tools first. */
export function mcpServers(agent: Agent, onBehalfOf?: string): () => McpServer {
  // A tool that was once offered stays callable, so that its caller hears why it is now denied.
  const offered = new Map<string, AgentTool>();
  const options = { callsHaveIds: false, onBehalfOf };

  async function list() {
    const tools = await agentTools(agent, options);
    for (const tool of tools) offered.set(tool.name, tool);
    return tools;
  }

  async function call(name: string, input: unknown, signal: AbortSignal): Promise<ToolResult> {
    const result = await offered.get(name)?.call(input, { signal });
    // Arguments that were refused may fit an operation that has been redefined since it was listed.
    if (result && !isInvalid(result)) return result;
    const tool = (await toolToCall(agent, name, options)) ?? offered.get(name);
    if (!tool) throw new ProtocolError(INVALID_PARAMS, `There is no tool ${name}`);
    offered.set(name, tool);
    return tool.call(input, { signal });
  }

  return () => {
    const mcp = new McpServer({ name: "procura", version: manifest.version }, { instructions: INSTRUCTIONS });
    const { server } = mcp;
    server.registerCapabilities({ tools: {} });
    server.setRequestHandler("tools/list", async () => ({ tools: (await list()).map(describe) }));
    server.setRequestHandler("tools/call", async ({ params }, { mcpReq }) => {
      const result = await underTrace(params._meta, () =>
        call(params.name, params.arguments, mcpReq.signal).catch(refusalAsResult),
      );
      return answerOf(result, offered.get(params.name));
    });
    return mcp;
  };
}
