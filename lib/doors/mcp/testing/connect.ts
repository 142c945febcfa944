import { join } from "node:path";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { onTestFinished } from "vitest";
import { ROOT } from "../../../sdk/testing/programs";
import { serveLocally } from "../../../sdk/testing/served";
import { mcpListener } from "../http";
import { mcpServers } from "../server";

const TOKEN = "a-token-only-for-this-test";

async function connected(transport) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(transport);
  onTestFinished(() => client.close());
  return client;
}

/** The official client, talking to what `procura mcp` serves for an agent. */
export async function clientOf(agent, onBehalfOf) {
  const url = new URL(`${await serveLocally(mcpListener(mcpServers(agent, onBehalfOf), TOKEN))}/mcp`);
  return connected(
    new StreamableHTTPClientTransport(url, {
      requestInit: { headers: { authorization: `Bearer ${TOKEN}` } },
    }),
  );
}

/** The words that run one of the official servers. */
export const officialServer = (name, ...args) => [
  process.execPath,
  join(ROOT, `node_modules/@modelcontextprotocol/server-${name}/dist/index.js`),
  ...args,
];

export const directClientOf = ([command, ...args]) =>
  connected(new StdioClientTransport({ command, args, stderr: "ignore" }));
