import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { packageRoot } from "../lib/adapters/store/package-root";
import { draftChange } from "../lib/features/changes/drafts";
import { orThrow } from "../lib/kernel/refusal";
import { DIALECTS, withDatabase, type Dialect } from "./databases";
import { CONNECTIONS } from "./http";
import { SESSION_COOKIE, sessionOf } from "./large-realm";
import { intentRequest, sendLoad } from "./load";
import { percentile, round, secondsOf, type Row } from "./measure";
import { startServer } from "./served";
import { openWorkload, type Workload } from "./workload";

const TIMES_CAPACITY = 10;
const SECONDS = 6;
const TICK_MS = 20;
const FREEZE_AT_MS = 5000;

/** Resolves, once every connection is open, to a function that sends at a fixed rate whatever the server does. */
async function openFlood(port: number, connections: number) {
  const statuses: Record<string, number> = {};
  const latencies: number[] = [];
  const lines = Array.from({ length: connections }, () => {
    const dueTimes: number[] = [];
    let rest = "";
    const socket = connect(port, "127.0.0.1").setEncoding("latin1");
    socket.on("data", (chunk: string) => {
      const text = rest + chunk;
      for (const [, status] of text.matchAll(/HTTP\/1\.1 (\d{3})/g)) {
        statuses[status!] = (statuses[status!] ?? 0) + 1;
        latencies.push(performance.now() - dueTimes.shift()!);
      }
      // A status line may be cut in two.
      rest = text.slice(1 - "HTTP/1.1 200".length);
    });
    return { socket, dueTimes };
  });
  await Promise.all(lines.map(({ socket }) => once(socket, "connect")));

  return async (envelopes: string[]) => {
    const start = performance.now();
    for (let ms = 0, sent = 0; sent < envelopes.length; ms += TICK_MS) {
      await setTimeout(start + ms - performance.now());
      for (; sent < (envelopes.length * (ms + TICK_MS)) / (SECONDS * 1000); sent++) {
        const { socket, dueTimes } = lines[sent % connections]!;
        dueTimes.push(start + ms);
        socket.write(intentRequest(envelopes[sent]!));
      }
    }
    while (latencies.length < envelopes.length) await setTimeout(10);
    for (const { socket } of lines) socket.destroy();
    return { ...statuses, medianMs: percentile(latencies, 0.5), slowestMs: percentile(latencies, 1) };
  };
}

/** Signs a freeze now. The function that it gives hands that in as the admin's browser does, through Next. */
async function signFreeze({ gateway, cast }: Workload, scope: object) {
  const change = { kind: "freeze.set", scope, reason: "An agent is flooding us" };
  const draft = orThrow(await draftChange(gateway, cast.caller("ada"), change));
  const body = JSON.stringify([{ ...draft, signature: cast.sign("ada", draft.claim) }]);
  const cookie = `${SESSION_COOKIE}=${await sessionOf(gateway, "ada")}`;
  const manifest = readFileSync(join(packageRoot, ".next/server/server-reference-manifest.json"), "utf8");
  const { node: actions } = JSON.parse(manifest) as { node: Record<string, { exportedName?: string }> };
  const action = Object.keys(actions).find((id) => actions[id]!.exportedName === "handInChange")!;
  return async (origin: string) => {
    const headers = { cookie, origin, "next-action": action };
    const answer = await (await fetch(`${origin}/settings`, { method: "POST", headers, body })).text();
    if (!answer.includes('"made":true')) throw new Error(`The freeze was not made: ${answer.slice(0, 500)}`);
  };
}

function measure(database: Dialect, connections: number): Promise<Row> {
  return withDatabase(database, async (folder, url) => {
    const workload = await openWorkload(folder, url);
    const { envelopes } = workload;
    // The first loads the console, as opening its page would have. Nobody uses the operation that it freezes.
    const unused = [...workload.gateway.peek().operations.keys()].find((name) => name !== "payments.send");
    const warmUp = await signFreeze(workload, { of: "operation", id: unused });
    const freeze = await signFreeze(workload, { of: "realm" });
    await workload.close();
    const { port, residentMb, stop } = await startServer(folder, url);
    const origin = `http://localhost:${port}`;
    try {
      await warmUp(origin);
      const load = { ports: [port], connections: CONNECTIONS };
      await sendLoad(envelopes(5000), load);
      const { actionsPerSecond: capacity } = await sendLoad(envelopes(5000), load);
      const signed = envelopes(capacity * TIMES_CAPACITY * SECONDS);
      const flood = await openFlood(port, connections);
      const [answers, freezeSeconds] = await Promise.all([
        flood(signed),
        setTimeout(FREEZE_AT_MS).then(() => secondsOf(() => freeze(origin))),
      ]);
      const freezeMs = round(freezeSeconds * 1000);
      return { database, connections, capacity, sent: signed.length, ...answers, freezeMs, mb: residentMb() };
    } finally {
      await stop();
    }
  });
}

/** One agent sends ten times the load that the server has just sustained, and near the end an admin freezes the realm. */
export async function benchOverload(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const database of DIALECTS)
    for (const connections of [CONNECTIONS, 500]) rows.push(await measure(database, connections));
  return rows;
}
