import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { textUpTo } from "../../formats/text-up-to";
import { listen } from "../listen";
import { answer, respond, type Witness, type WitnessAnswer } from "./witness";

const MAX_REQUEST_BYTES = 64 * 1024;
const REQUEST_TIMEOUT_MS = 10_000;

interface WitnessServer {
  url: string;
  close(): Promise<void>;
}

async function route(witness: Witness, request: IncomingMessage): Promise<WitnessAnswer> {
  const path = request.url!.slice(1);
  if (request.method !== "POST") return respond(witness, path);
  const chunks = request.iterator({ destroyOnReturn: false });
  const body = await textUpTo(chunks, MAX_REQUEST_BYTES).catch(() => undefined);
  return body === undefined
    ? answer(413, `A request is at most ${MAX_REQUEST_BYTES} bytes.`)
    : respond(witness, path, body);
}

export async function serveWitness(
  witness: Witness,
  { port = 0, host, onError }: { port?: number; host?: string | undefined; onError(error: unknown): void },
): Promise<WitnessServer> {
  const server = createServer({ requestTimeout: REQUEST_TIMEOUT_MS }, async (request, response) => {
    const { status, body, contentType } = await route(witness, request).catch((error: unknown) => {
      onError(error);
      return answer(503, "The witness could not store the checkpoint.");
    });
    response.writeHead(status, {
      "content-type": contentType ?? "text/plain; charset=utf-8",
      "cache-control": "no-store",
      // Cosigned checkpoints are public, and an auditor's browser may ask for them.
      "access-control-allow-origin": "*",
      ...(status === 413 && { connection: "close" }),
    });
    response.end(body);
  });
  await listen(server, port, host);
  const bound = server.address() as AddressInfo;
  return {
    url: `http://${bound.family === "IPv6" ? `[${bound.address}]` : bound.address}:${bound.port}`,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
