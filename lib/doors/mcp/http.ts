import { hash, timingSafeEqual } from "node:crypto";
import type { RequestListener } from "node:http";
import {
  localhostHostValidation,
  localhostOriginValidation,
  toNodeHandler,
} from "@modelcontextprotocol/node";
import { createMcpHandler, type McpServerFactory } from "@modelcontextprotocol/server";

export const MCP_PATH = "/mcp";

const digestOf = (text: string) => hash("sha256", text, "buffer");

/** Streamable HTTP for whoever holds `token`. Loopback alone would let in every other program on the machine. */
export function mcpListener(servers: McpServerFactory, token: string): RequestListener {
  const handle = toNodeHandler(createMcpHandler(servers));
  const guards = [localhostHostValidation(), localhostOriginValidation()];
  return (request, response) => {
    if (!guards.every((passes) => passes(request, response))) return;
    if (request.url!.split("?")[0] !== MCP_PATH) return void response.writeHead(404).end(`Use ${MCP_PATH}\n`);
    const given = /^Bearer +(.+)$/i.exec(request.headers.authorization ?? "")?.[1] ?? "";
    if (timingSafeEqual(digestOf(given), digestOf(token))) return void handle(request, response);
    response
      .writeHead(401, { "www-authenticate": "Bearer" })
      .end("Send Authorization: Bearer and this server's token\n");
  };
}
