import { hash } from "node:crypto";
import type { Client, Tool } from "@modelcontextprotocol/client";
import manifest from "../../../package.json" with { type: "json" };
import type { McpConnector } from "../../kernel/catalogue/outside-connector";
import { canonical } from "../../kernel/crypto/canonical";
import { isRefusal, refuse, type Refusal } from "../../kernel/refusal";
import { secretsOf, timeoutMsOf } from "./outside";

/** Covers everything that says what a tool does and what it takes. */
export function pinOf({ name, title, description, inputSchema, outputSchema, annotations }: Tool): string {
  return hash(
    "sha256",
    canonical({ name, title, description, inputSchema, outputSchema, annotations }),
    "hex",
  );
}

const MAX_ANSWER_BYTES = 8 * 2 ** 20;

/** The SDK holds a whole answer in memory, however long it is. */
function bounded(response: Response, overflow: AbortController): Response {
  if (!response.body) return response;
  let bytes = 0;
  const counted = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      if ((bytes += chunk.length) <= MAX_ANSWER_BYTES) return stream.enqueue(chunk);
      overflow.abort(new Error("The server's answer is over 8 MB"));
      stream.error(overflow.signal.reason);
    },
  });
  return new Response(response.body.pipeThrough(counted), response);
}

interface Upstream {
  client: Client;
  /** Aborts at the deadline, or when an answer is too long to read. */
  signal: AbortSignal;
  /** As the server lists them at this moment. */
  tools: Tool[];
  close(): Promise<void>;
}

/** Connects over streamable HTTP, in the newest revision that the server speaks. */
export async function openUpstream(
  url: string,
  headers: Record<string, string>,
  deadline: AbortSignal,
): Promise<Upstream> {
  const overflow = new AbortController();
  const signal = AbortSignal.any([deadline, overflow.signal]);
  const sdk = await import("@modelcontextprotocol/client");
  const client = new sdk.Client(
    { name: "procura", version: manifest.version },
    { versionNegotiation: { mode: "auto" } },
  );
  const transport = new sdk.StreamableHTTPClientTransport(new URL(url), {
    requestInit: { headers },
    fetch: (address, init) =>
      fetch(address, {
        ...init,
        redirect: "error",
        signal: AbortSignal.any([deadline, init?.signal ?? deadline]),
      }).then((response) => bounded(response, overflow)),
  });
  async function close() {
    // A 2025 server keeps a session for each connection. It will expire one that we fail to end.
    await transport.terminateSession().catch(() => undefined);
    await client.close();
  }
  try {
    await client.connect(transport, { signal });
    return { client, signal, tools: (await client.listTools(undefined, { signal })).tools, close };
  } catch (error) {
    await close();
    throw error;
  }
}

export type PinnedTool = Tool & { pin: string };

/** For an admin who is deciding what to pin. */
export async function listUpstreamTools(connector: McpConnector): Promise<PinnedTool[] | Refusal> {
  const secrets = secretsOf(connector);
  if (isRefusal(secrets)) return secrets;
  try {
    const upstream = await openUpstream(
      connector.url,
      secrets.headers,
      AbortSignal.timeout(timeoutMsOf(connector)),
    );
    await upstream.close();
    return secrets.redact(upstream.tools.map((tool) => ({ ...tool, pin: pinOf(tool) }))) as PinnedTool[];
  } catch (error) {
    const why = secrets.redact((error as Error).message) as string;
    return refuse(
      "unavailable",
      "connector_unreachable",
      `${connector.url} did not list its tools: ${why.slice(0, 300)}`,
    );
  }
}
