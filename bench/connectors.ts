import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pLimit from "p-limit";
import { listen } from "../lib/adapters/listen";
import { Agent } from "../lib/sdk/agent";
import { createExecutor, readExecutorFile } from "../lib/sdk/executor";
import { percentile, round, type Row } from "./measure";
import { PROCURA, startProcess } from "./served";

const WAYS = ["sandbox", "http", "executor"];
const RUNS = [
  { actions: 200, atOnce: 1 },
  { actions: 500, atOnce: 32 },
  { actions: 2500, atOnce: 32 },
];

function configFor(serviceUrl: string, executorUrl: string) {
  const limits = [{ each: "100.00 EUR", windows: [{ seconds: 1, count: 1_000_000 }] }];
  const http = { method: "POST", path: "/", body: { cents: "${params.amount.minor}" }, executed: [200] };
  const priced = { params: { amount: { type: "money" } }, exposure: { amount: "amount" } };
  const byOperation = (value: (way: string) => object) =>
    Object.fromEntries(WAYS.map((way) => [`${way}.pay`, value(way)]));
  return {
    connectors: { http: { type: "http", url: serviceUrl }, executor: { type: "executor", url: executorUrl } },
    operations: byOperation((connector) => ({ connector, ...priced, ...(connector === "http" && { http }) })),
    agents: { bench: {} },
    grants: { bench: byOperation(() => ({ limits, unattended: limits })) },
  };
}

async function measure(way: string, act: () => Promise<unknown>): Promise<Row[]> {
  const rows: Row[] = [];
  for (const { actions, atOnce } of RUNS) {
    const started = performance.now();
    const times = await pLimit(atOnce).map(Array.from({ length: actions }), async () => {
      const before = performance.now();
      await act();
      return performance.now() - before;
    });
    const perSecond = round((actions * 1000) / (performance.now() - started));
    rows.push({
      way,
      actions,
      atOnce,
      perSecond,
      medianMs: percentile(times, 0.5),
      p99Ms: percentile(times, 0.99),
    });
  }
  return rows;
}

/** The SDK, through `procura dev`, to each kind of connector, beside calling the service with no Procura at all. */
export async function benchConnectors(): Promise<Row[]> {
  const folder = mkdtempSync(join(tmpdir(), "procura-bench-"));
  const service = createServer((request, response) => request.resume().on("end", () => response.end("{}")));
  const bank = createServer();
  const [serviceUrl, bankUrl] = [
    `http://127.0.0.1:${await listen(service, 0)}`,
    `http://127.0.0.1:${await listen(bank, 0)}`,
  ];
  const config = join(folder, "procura.yaml");
  writeFileSync(config, JSON.stringify(configFor(serviceUrl, bankUrl)));
  const args = [PROCURA, "dev", "--config", config, "--data", folder, "--port", "0"];
  const gateway = await startProcess(args, { DATABASE_URL: "" });
  try {
    const file = await readExecutorFile(join(folder, "executors/executor.json"));
    bank.on("request", createExecutor({ ...file, perform: async () => ({ status: "executed" }) }).listener);
    const agentFile = join(folder, "agents/bench.json");
    const agent = await Agent.fromFile(agentFile);
    const rows = await measure("no Procura", async () =>
      (await fetch(serviceUrl, { method: "POST", body: "{}" })).json(),
    );
    for (const way of WAYS) {
      const pay = async () => {
        const intent = await agent.propose({ operation: `${way}.pay`, params: { amount: "1.00 EUR" } });
        const { status } = intent.status === "executed" ? intent : await agent.wait(intent.id);
        if (status !== "executed") throw new Error(`An action through ${way} was ${status}`);
      };
      rows.push(...(await measure(way, pay)));
    }
    return rows;
  } finally {
    await gateway.stop();
    for (const server of [service, bank]) server.close().closeAllConnections();
    rmSync(folder, { recursive: true });
  }
}
