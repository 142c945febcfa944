import { listUpstreamTools } from "../../adapters/connectors/upstream-mcp";
import { readHeaderLines } from "../../formats/header-lines";
import { mcpConnectorSchema } from "../../kernel/catalogue/outside-connector";
import { orThrow, parseWith } from "../../kernel/refusal";

/** Prints an upstream MCP server's tools, each with the pin that an operation would give for it. */
export async function mcpTools(url: string, { header = [], json }: { header?: string[]; json?: boolean }) {
  const headers = orThrow(readHeaderLines(header));
  const connector = orThrow(parseWith(mcpConnectorSchema, { type: "mcp", id: "upstream", url, ...headers }));
  const tools = orThrow(await listUpstreamTools(connector));
  console.log(JSON.stringify({ tools }, null, json ? undefined : 2));
}
