import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { listen } from "../../adapters/listen";
import { addAgent, issueGrant } from "../../demo/set-up";
import { createApi } from "../../doors/api/api";
import { startDispatcher } from "../../engine/dispatcher";
import { startDispatch } from "../../engine/outside-dispatcher";
import { standardOperations } from "../../formats/standard-operations";
import { orThrow } from "../../kernel/refusal";
import { openRig } from "../../testing/rig";
import { Agent } from "../agent";
import { generateKey, publicKeyOf } from "../keys";

/** Serves `listener` on loopback until the test ends, and gives its address. */
export async function serveLocally(listener) {
  const server = createServer(listener);
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${await listen(server, 0)}`;
}

/** Refuses connections. It is the near end of an open connection, so no other server can be given its port. */
export async function deadAddress() {
  const url = await serveLocally(() => {});
  const socket = connect(Number(new URL(url).port), "127.0.0.1").on("error", () => {});
  onTestFinished(() => void socket.destroy());
  await once(socket, "connect");
  return `http://127.0.0.1:${socket.localPort}`;
}

/** A relay to `target()`. `fault(path)` may say to drop the "request" or its "answer", or give a promise to await first. */
export const relayTo = (target, fault) =>
  serveLocally(async (request, response) => {
    const body = (await text(request)) || undefined;
    const drop = await fault(request.url);
    if (drop === "request") return response.destroy();
    const { authorization = "" } = request.headers;
    const init = { method: request.method, headers: { authorization }, body };
    const answer = await fetch(target() + request.url, init).catch(() => undefined);
    if (!answer || drop === "answer") return response.destroy();
    response.writeHead(answer.status).end(await answer.text());
  });

export const pay = (amount, reference = "INV-1", payee = "acme") => ({
  operation: "payments.send",
  params: { from: "main", payee, amount, reference },
});

export const codesOf = ({ reasons }) => reasons.map(({ code }) => code);

/** A rig behind the real HTTP API. */
export async function openServedRig({ services = [startDispatcher, startDispatch], ...options } = {}) {
  const rig = await openRig({ services, ...options });
  const { gateway, cast } = rig;
  const url = await serveLocally(createApi([gateway], gateway.log, Infinity).handle);
  const aud = gateway.peek().identity.origin;
  return {
    ...rig,
    url,
    aud,
    /** Enrols an agent, and gives its file and an SDK client. */
    async enrol(id = "bot", terms = rig.terms(), key = undefined) {
      key ??= await generateKey();
      await addAgent(cast, { id, name: id, key: publicKeyOf(key), models: ["test@1"] });
      const grant = await issueGrant(cast, id, terms);
      const file = { url, aud, agent: id, grant, key, model: { family: "test", version: "1" } };
      return { file, agent: new Agent(file) };
    },
    /** Sets a connector, and has it perform payments.send, with `changes` to its definition. */
    async route(connector, changes = {}) {
      orThrow(await cast.change({ kind: "connector.set", connector }));
      const operation = { ...standardOperations(connector.id)[0], ...changes };
      orThrow(await cast.change({ kind: "operation.define", operation }));
    },
  };
}
