import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, legacyStatelessFallback, McpServer } from "@modelcontextprotocol/server";
import { z } from "zod";

/** An MCP server with the one tool `pay`. Change `description` or `answer` to change how it behaves. */
export function upstreamServer({ only2025 = false } = {}) {
  const upstream = {
    description: "Pays an invoice",
    answer: () => ({ content: [{ type: "text", text: "Paid" }] }),
    calls: [],
    authorizations: new Set(),
  };
  function server() {
    const mcp = new McpServer({ name: "upstream", version: "1" });
    const inputSchema = z.object({ invoice: z.string(), cents: z.number() });
    mcp.registerTool("pay", { description: upstream.description, inputSchema }, (input) => {
      upstream.calls.push(input);
      return upstream.answer();
    });
    return mcp;
  }
  const handle = toNodeHandler(
    only2025 ? { fetch: legacyStatelessFallback(server) } : createMcpHandler(server),
  );
  function listener(request, response) {
    upstream.authorizations.add(request.headers.authorization);
    return handle(request, response);
  }
  return Object.assign(upstream, { listener });
}
