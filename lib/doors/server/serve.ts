import { createServer } from "node:http";
import { listen } from "../../adapters/listen";
import type { Dependencies } from "../../engine/gateway";
import { refuse } from "../../kernel/refusal";
import { createApi } from "../api/api";
import { sendProblem } from "../api/problem";
import { throttledAttempts } from "./attempts";
import { lazyConsole, type Handler } from "./console";
import { requestsUnderWay } from "./drain";
import type { Serving } from "./environment";
import { guardConsole } from "./guard";
import { setHost, type Host } from "./host";
import { LOG_PATH, logDoor } from "./log";
import { isPipelinedTooDeep, MAX_PIPELINED } from "./pipelining";
import { traceIfConfigured } from "./traces";
import { keepTrustFile } from "./trust-file";

const OWN_PATH = /^\/(api\/v1\/|healthz|readyz)/;

const shuttingDown = refuse(
  "unavailable",
  "shutting_down",
  "The server is stopping. Send the same request again",
);

const tooDeep = refuse(
  "throttled",
  "too_many_at_once",
  `A connection has at most ${MAX_PIPELINED} requests waiting for an answer. Send the same request again`,
);

type Served = Pick<Host, "gateways" | "folder" | "demo" | "oidc">;

interface Server {
  host: Host;
  /** Stops taking requests, finishes what is under way and closes the database. */
  close(): Promise<void>;
}

/** Ed25519 is deterministic, so every replica that has the keys derives the same secret. */
export const sessionSecret = ({ crypto, keyring }: Dependencies) =>
  crypto.digest(keyring.ensure("session").sign("procura-session-secret/1"));

/** One process serves everything: the agents' API itself, and the rest through Next. */
export async function serve(dependencies: Dependencies, served: Served, serving: Serving): Promise<Server> {
  const { log, store } = dependencies;
  const tracing = await traceIfConfigured(served.gateways);
  const api = createApi(served.gateways, log, serving.requestsPerSecond ?? 1000);
  // Longer than clients' own idle time, so the server never closes a connection that one is about to reuse.
  const server = createServer({ keepAliveTimeout: 75_000 });
  const port = await listen(server, serving.port, serving.address);

  const url = serving.url ?? `http://localhost:${port}`;
  const host = { ...served, url, secret: sessionSecret(dependencies), log, attempts: throttledAttempts() };
  const guarded = guardConsole(url, serving.proxies ?? 0, lazyConsole(url, { ...serving, port }, log));
  const pages: Handler = (request, response) => api.makeWay(guarded(request, response));
  const logs = logDoor(served.gateways);
  const scim: Handler = async (request, response) =>
    (await import("../scim/scim")).serveScim(served.gateways, url, request, response);
  const doorTo = (path: string) =>
    OWN_PATH.test(path) ? api.handle : LOG_PATH.test(path) ? logs : path.startsWith("/scim/") ? scim : pages;
  setHost(host);

  let closing = false;
  const [writes, reads] = [requestsUnderWay(), requestsUnderWay()];
  server.on("request", (request, response) => {
    if (closing) return sendProblem(response.setHeader("connection", "close"), shuttingDown);
    if (isPipelinedTooDeep(response)) return sendProblem(response, tooDeep);
    const underWay = request.method === "POST" ? writes : reads;
    underWay.begin();
    doorTo(request.url!)(request, response).then(underWay.end, (error: unknown) => {
      underWay.end();
      log.error({ err: error }, "A page could not be served");
      if (!response.headersSent) response.writeHead(503, { "content-type": "text/plain" });
      response.end("The console is not available. The server's log says why.\n");
    });
  });
  for (const gateway of served.gateways) await keepTrustFile(gateway, served.folder, url);
  const metrics = serving.metricsPort
    ? await (await import("./metrics")).serveMetrics(server, api, served.gateways, serving)
    : undefined;

  return {
    host,
    async close() {
      closing = true;
      server.close();
      metrics?.close();
      // What is authorized from here on waits for another replica, or for the next start.
      for (const { sending } of served.gateways) sending.isStopping = true;
      // Writes go first, since closing ends long polls.
      await writes.drained(10_000);
      await Promise.all(served.gateways.map((gateway) => gateway.close()));
      await reads.drained(2000);
      server.closeAllConnections();
      await Promise.all([store.close(), tracing?.close()]);
    },
  };
}
