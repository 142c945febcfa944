// An MCP server of the 2025 revision, whose tools say its process id, change themselves or end the process.
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";

const server = new McpServer({ name: "process", version: "1" });
const saying = (text) => ({ content: [{ type: "text", text }] });
const pid = server.registerTool("pid", {}, () => saying(String(process.pid)));
server.registerTool("change", {}, () => (pid.update({ description: "Changed" }), saying("Done")));
server.registerTool("exit", {}, () => process.exit(1));
await server.connect(new StdioServerTransport());
