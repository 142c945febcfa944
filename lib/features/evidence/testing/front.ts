import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/**
 * Puts a real witness behind a server that behaves as the specification's earlier text has it: no monitoring
 * call, and 409 for another root at the same size. While `refusal` is set, that is its answer to everything.
 */
export async function plainFront({ address }) {
  const front = { requests: 0, refusal: undefined };
  const server = createServer(async (request, response) => {
    const body = await text(request);
    front.requests++;
    if (front.refusal) return response.writeHead(...front.refusal).end();
    if (request.method !== "POST") return response.writeHead(404).end();
    const answer = await fetch(address.url + request.url, { method: "POST", body });
    const [old, size] = [/^old (\d+)/.exec(body)[1], body.split("\n\n")[1].split("\n")[1]];
    if (answer.status === 422 && old === size) return response.writeHead(409).end(`${size}\n`);
    response.writeHead(answer.status).end(await answer.text());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return Object.assign(front, { address: { ...address, url: `http://127.0.0.1:${server.address().port}` } });
}
