import { createServer, type Server } from "node:http";
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from "prom-client";
import { listen } from "../../adapters/listen";
import type { Gateway } from "../../engine/gateway";
import { isEntry } from "../../kernel/all-commands";
import { haltOf } from "../../kernel/evidence/halt";
import type { RealmState } from "../../kernel/state";
import type { Api } from "../api/api";
import type { Serving } from "./environment";

const tally = (values: string[]) =>
  values.reduce(
    (counts, value) => counts.set(value, (counts.get(value) ?? 0) + 1),
    new Map<string, number>(),
  );

const STATE_GAUGES: Record<
  string,
  [help: string, measure: (state: RealmState, time: number, gateway: Gateway) => number]
> = {
  procura_log_size: ["Entries in the log", ({ size }) => size],
  procura_pending_changes: ["Changes that wait for a second signature", ({ pending }) => pending.size],
  procura_freezes: ["Freezes in force", ({ freezes }) => freezes.size],
  procura_halted: [
    "1 while nothing is authorized, because of the witnesses or the clock",
    (state, time, { impediment, realmClock }) =>
      (haltOf(state, time) ?? realmClock.fault() ?? impediment()) ? 1 : 0,
  ],
  procura_unwitnessed_entries: [
    "Entries of work that no logged cosignature covers yet",
    ({ evidence }) => Math.max(0, evidence.lastWork + 1 - evidence.witnessedSize),
  ],
};

function watchRealms(registers: Registry[], gateways: Gateway[]): void {
  const entries = new Counter({
    name: "procura_entries_total",
    help: "Entries that this process committed",
    labelNames: ["realm", "type"],
    registers,
  });
  const decisions = new Counter({
    name: "procura_decisions_total",
    help: "Proposals that this process decided, by their first status",
    labelNames: ["realm", "status"],
    registers,
  });
  for (const { id: realm, onCommit } of gateways) {
    onCommit((logged, own) => {
      if (!own) return;
      for (const [type, count] of tally(logged.map(({ entry }) => entry.type)))
        entries.inc({ realm, type }, count);
      const statuses = logged.flatMap(({ entry }) =>
        isEntry(entry, "intent.propose") ? entry.outcome.status : [],
      );
      for (const [status, count] of tally(statuses)) decisions.inc({ realm, status }, count);
    });
  }

  new Counter({
    name: "procura_unlogged_denials_total",
    help: "Requests that got 429 from this process, because their agent had been denied too often",
    labelNames: ["realm", "agent"],
    registers,
    collect() {
      this.reset();
      for (const { id: realm, unloggedDenials } of gateways)
        for (const [agent, count] of unloggedDenials) this.inc({ realm, agent }, count);
    },
  });

  for (const [name, [help, measure]] of Object.entries(STATE_GAUGES)) {
    new Gauge({
      name,
      help,
      labelNames: ["realm"],
      registers,
      collect() {
        for (const gateway of gateways)
          this.set({ realm: gateway.id }, measure(gateway.peek(), gateway.now(), gateway));
      },
    });
  }
  new Gauge({
    name: "procura_open_intents",
    help: "Intents that are not final",
    labelNames: ["realm", "status"],
    registers,
    collect() {
      this.reset();
      for (const { id: realm, peek } of gateways) {
        const statuses = [...peek().intents.values()].map(({ status }) => status);
        for (const [status, count] of tally(statuses)) this.set({ realm, status }, count);
      }
    },
  });
}

function watchRequests(registers: Registry[], server: Server, api: Api): void {
  const durations = new Histogram({
    name: "procura_request_seconds",
    help: "Time to answer a request",
    labelNames: ["door", "code"],
    buckets: [0.005, 0.025, 0.1, 0.5, 2.5, 10],
    registers,
  });
  server.prependListener("request", ({ url, method }, response) => {
    const api = method === "POST" ? "api_write" : "api_read";
    const door = url!.startsWith("/api/v1/") ? api : "other";
    const stop = durations.startTimer();
    response.once("finish", () => stop({ door, code: response.statusCode }));
  });
  new Counter({
    name: "procura_unauthenticated_total",
    help: "Agent requests that failed authentication",
    registers,
    collect() {
      this.reset();
      this.inc(api.unauthenticated());
    },
  });
}

/** A server for Prometheus. It has a port of its own, so that the public proxy cannot expose it by mistake. */
export async function serveMetrics(
  main: Server,
  api: Api,
  gateways: Gateway[],
  serving: Serving,
): Promise<Server> {
  const register = new Registry();
  collectDefaultMetrics({ register });
  watchRealms([register], gateways);
  watchRequests([register], main, api);
  const server = createServer(async ({ url }, response) => {
    if (url !== "/metrics") return void response.writeHead(404).end();
    response.writeHead(200, { "content-type": register.contentType }).end(await register.metrics());
  });
  await listen(server, serving.metricsPort!, serving.address);
  return server;
}
