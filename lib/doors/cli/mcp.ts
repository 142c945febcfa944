import { randomBytes } from "node:crypto";
import { createServer } from "node:http";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { listen } from "../../adapters/listen";
import { Agent } from "../../sdk/agent";
import { MCP_PATH, mcpListener } from "../mcp/http";
import { mcpServers } from "../mcp/server";
import { tracedFetch } from "../mcp/trace-context";
import { runUntilSignal } from "./running";

interface McpOptions {
  agent: string;
  http?: number;
  onBehalfOf?: string;
  json?: boolean;
}

function bearerToken(): string {
  const given = process.env.PROCURA_MCP_TOKEN?.trim();
  if (given && !/^[!-~]{16,}$/.test(given))
    throw new Error("PROCURA_MCP_TOKEN must be at least 16 printable ASCII characters, with no spaces");
  if (given) return given;
  const token = randomBytes(24).toString("base64url");
  console.error(`PROCURA_MCP_TOKEN is not set. Until this server stops, send Authorization: Bearer ${token}`);
  return token;
}

export async function mcp({ agent: file, http, onBehalfOf, json }: McpOptions): Promise<void> {
  const servers = mcpServers(await Agent.fromFile(file, { retrySeconds: 5, fetch: tracedFetch }), onBehalfOf);
  if (http === undefined) return void serveStdio(servers);
  const server = createServer(mcpListener(servers, bearerToken()));
  const url = `http://127.0.0.1:${await listen(server, http)}${MCP_PATH}`;
  runUntilSignal(url, async () => server.close().closeAllConnections(), json);
}
