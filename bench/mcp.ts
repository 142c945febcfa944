import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Client, StreamableHTTPClientTransport, type Transport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, Server } from "@modelcontextprotocol/server";
import { listen } from "../lib/adapters/listen";
import { Agent } from "../lib/sdk/agent";
import { percentile, round, type Row } from "./measure";
import { PROCURA, startProcess } from "./served";

const WARM_UP = 1500;
const CALLS = 1000;
const EVERYTHING = ["node_modules/@modelcontextprotocol/server-everything/dist/index.js", "stdio"];

const TOOLS = Array.from({ length: 25 }, (_unused, position) => ({
  name: `find_${position}`,
  description: "Finds a customer's orders by their id.",
  inputSchema: { type: "object" as const, properties: { message: { type: "string" } } },
}));

function httpUpstream() {
  const server = new Server({ name: "bench", version: "1" }, { capabilities: { tools: {} } });
  server.setRequestHandler("tools/list", () => ({ tools: TOOLS }));
  server.setRequestHandler("tools/call", () => ({ content: [{ type: "text", text: "Found" }] }));
  return server;
}

function configFor(url: string) {
  const limits = [{ each: "100.00 EUR", windows: [{ seconds: 1, count: 1_000_000 }] }];
  const callsPerMinute = 100_000;
  return {
    connectors: {
      stdio: { type: "mcp", command: "BENCH", passThrough: ["echo"], callsPerMinute },
      http: { type: "mcp", url, passThrough: TOOLS.map(({ name }) => name), callsPerMinute },
    },
    operations: {
      "sandbox.pay": {
        connector: "sandbox",
        params: { amount: { type: "money" } },
        exposure: { amount: "amount" },
      },
    },
    agents: { bench: { tools: ["stdio", "http"] } },
    grants: { bench: { "sandbox.pay": { limits, unattended: limits } } },
  };
}

/** The ways take turns, so that whatever else the machine is doing slows each alike. The first is the baseline. */
async function compare(call: string, ways: Record<string, () => Promise<unknown>>): Promise<Row[]> {
  const timed = Object.entries(ways).map(([way, act]) => ({ way, act, times: [] as number[] }));
  for (let count = -WARM_UP; count < CALLS; count++) {
    for (const { act, times } of timed) {
      const before = performance.now();
      await act();
      if (count >= 0) times.push(performance.now() - before);
    }
  }
  const baselineMs = percentile(timed[0]!.times, 0.5);
  return timed.map(({ way, times }) => {
    const medianMs = percentile(times, 0.5);
    const [addedMs, ratio] = [round(medianMs - baselineMs), round(medianMs / baselineMs)];
    return { call, way, medianMs, p99Ms: percentile(times, 0.99), addedMs, ratio };
  });
}

/** One call at a time through `procura mcp`, beside the SDK and beside calling each upstream with no Procura. */
export async function benchMcp(): Promise<Row[]> {
  const folder = mkdtempSync(join(tmpdir(), "procura-bench-"));
  const upstream = createServer(toNodeHandler(createMcpHandler(httpUpstream)));
  const url = `http://127.0.0.1:${await listen(upstream, 0)}`;
  const [config, agentFile] = [join(folder, "procura.yaml"), join(folder, "agents/bench.json")];
  writeFileSync(config, JSON.stringify(configFor(url)));
  const gateway = await startProcess([PROCURA, "dev", "--config", config, "--data", folder, "--port", "0"], {
    DATABASE_URL: "",
    PROCURA_COMMAND_BENCH: JSON.stringify([process.execPath, ...EVERYTHING]),
  });
  const clients: Client[] = [];
  async function connect(transport: Transport) {
    const client = new Client({ name: "bench", version: "1" }, { versionNegotiation: { mode: "auto" } });
    clients.push(client);
    await client.connect(transport);
    await client.listTools();
    return async (name: string, input: Record<string, unknown>) => {
      const answer = await client.callTool({ name, arguments: input });
      if (answer.isError) throw new Error(JSON.stringify(answer));
    };
  }
  const running = (args: string[]) =>
    new StdioClientTransport({ command: process.execPath, args, stderr: "ignore" });
  try {
    const agent = await Agent.fromFile(agentFile);
    const procura = await connect(running([PROCURA, "mcp", "--agent", agentFile]));
    // Calls that are alike would count as one.
    let cents = 0;
    const params = () => ({ amount: `${(++cents / 100).toFixed(2)} EUR` });
    const rows = await compare("a payment", {
      "the SDK": () => agent.propose({ operation: "sandbox.pay", params: params() }),
      "procura mcp": () => procura("sandbox_pay", params()),
    });
    const upstreams = [
      ["stdio", "echo", running(EVERYTHING)],
      ["http", "find_0", new StreamableHTTPClientTransport(new URL(url))],
    ] as const;
    for (const [connector, tool, transport] of upstreams) {
      const [direct, input] = [await connect(transport), { message: "Hello" }];
      const ways = {
        "no Procura": () => direct(tool, input),
        "the SDK": () => agent.passThrough(connector, tool, input),
        "procura mcp": () => procura(tool, input),
      };
      rows.push(...(await compare(`a tool over ${connector}`, ways)));
    }
    return rows;
  } finally {
    await Promise.all(clients.map((client) => client.close()));
    await gateway.stop();
    upstream.close().closeAllConnections();
    rmSync(folder, { recursive: true });
  }
}
