import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { Webhook } from "standardwebhooks";
import { onTestFinished, vi } from "vitest";
import { orThrow } from "../../../kernel/refusal";

/** Gives a rig a signed webhook for alerts. `heard(type)` waits for one of that type, and resolves to all such. */
export async function alertHook({ cast }) {
  const secret = `whsec_${randomBytes(32).toString("base64")}`;
  const hook = { status: 200, events: [] };
  const server = createServer(async (request, response) => {
    const event = new Webhook(secret).verify(await text(request), request.headers);
    hook.events.push({ ...event, id: request.headers["webhook-id"] });
    response.writeHead(hook.status, { connection: "close" }).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  vi.stubEnv("PROCURA_SECRET_ALERTS", secret);
  onTestFinished(() => void (server.close(), vi.unstubAllEnvs()));
  const url = `http://127.0.0.1:${server.address().port}`;
  const channel = { id: "alerts", type: "webhook", topics: ["alerts"], url, secret: "ALERTS" };
  orThrow(
    await cast.change({ kind: "channel.set", channel: { ...channel, console: "http://localhost:3000" } }),
  );
  const ofType = (type) => hook.events.filter((event) => event.type === type);
  const heard = (type, count = 1) =>
    vi.waitUntil(() => ofType(type).length >= count && ofType(type), { timeout: 20_000 });
  return Object.assign(hook, { heard });
}
