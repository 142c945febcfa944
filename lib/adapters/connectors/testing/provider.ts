import { text } from "node:stream/consumers";
import { vi } from "vitest";
import { openServedRig, serveLocally } from "../../../sdk/testing/served";
import { limit } from "../../../testing/rig";

/** A request listener. `answer(request)` gives `[status, json, headers]`, or nothing to drop the connection. */
export function answering(answer, requests = []) {
  return async (request, response) => {
    const { method, url, headers, socket } = request;
    const seen = { method, url, headers, socket, body: await text(request) };
    requests.push(seen);
    const [status, json = {}, more] = (await answer(seen)) ?? [];
    if (!status) return response.destroy();
    response.writeHead(status, { "content-type": "application/json", ...more }).end(JSON.stringify(json));
  };
}

/** payments.send, on a service that answers as `answer` says. */
export async function openProvider(http, answer, { connector, ...options } = {}) {
  const rig = await openServedRig(options);
  const requests = [];
  const url = await serveLocally(answering(answer, requests));
  const call = { method: "POST", path: "/pay", executed: [201], failed: [422], ...http };
  const route = (settings) => rig.route({ type: "http", id: "bank", url, ...settings }, { http: call });
  await route(connector?.(url));
  const bot = await rig.agent("bot", rig.terms({ unattended: limit(100, { count: 1000 }) }));

  async function row(id) {
    const found = await rig.gateway.store.db.intent.findUniqueOrThrow({ where: { id } });
    const [{ code, message }] = JSON.parse(found.reasons);
    return { ...found, code, message };
  }

  return {
    ...rig,
    bot,
    requests,
    route,
    row,
    posts: () => requests.filter(({ method, url }) => method === "POST" && url === "/pay"),
    /** Proposes a payment, and gives its id once the connector's first answer has been logged. */
    async pay(amount = "80.00 EUR") {
      const before = new Set(rig.gateway.peek().intents.keys());
      const proposed = bot.pay(amount);
      const isAnswered = ([id, { deferred, pendingSince }]) => !before.has(id) && (deferred ?? pendingSince);
      let id;
      void proposed.then((intent) => (id = intent.id));
      return vi.waitUntil(
        async () => id ?? (await rig.gateway.read(({ intents }) => [...intents].find(isAnswered)?.[0])),
        { timeout: 30_000, interval: 5 },
      );
    },
    /** Lets the realm's clock run, `stepMs` at a time, until `check` passes. */
    until: (check, stepMs = 1000) =>
      vi.waitFor(
        async () => {
          rig.clock.now += stepMs;
          return check();
        },
        { timeout: 60_000, interval: 50 },
      ),
  };
}
