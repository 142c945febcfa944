import type { Transport } from "@modelcontextprotocol/client";
import type { McpConnector } from "../../kernel/catalogue/outside-connector";
import { readJson } from "../../kernel/crypto/json";
import { isRefusal, refuse, type Refusal } from "../../kernel/refusal";
import { secretsOf } from "./outside";

const MAX_ANSWER_BYTES = 8 * 2 ** 20;
const TOO_LONG = "The server's answer is over 8 MB";
const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)$/s;

/** How to reach an upstream MCP server, with this server's secrets filled in. */
export interface Address {
  open(onDiagnostic: (text: string) => void): Promise<Transport>;
  redact(answer: unknown): unknown;
}

/**
 * The SDK holds a whole answer in memory, however long it is. It also waits on after an event stream breaks,
 * so that is ended with an error for the one request, which leaves the others on the connection alone.
 */
function bounded(response: Response, request: unknown): Response {
  const { headers } = response;
  const isShort =
    !headers.has("content-encoding") && Number(headers.get("content-length") ?? NaN) <= MAX_ANSWER_BYTES;
  if (!response.body || isShort) return response;
  const isStream = headers.get("content-type")?.startsWith("text/event-stream");
  let bytes = 0;
  const counted = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      if ((bytes += chunk.length) <= MAX_ANSWER_BYTES) return stream.enqueue(chunk);
      if (!isStream || typeof request !== "string") return stream.error(new Error(TOO_LONG));
      const { id } = JSON.parse(request) as { id: unknown };
      const failure = JSON.stringify({ jsonrpc: "2.0", id, error: { code: -32603, message: TOO_LONG } });
      stream.enqueue(Buffer.from(`\n\ndata: ${failure}\n\n`));
      stream.terminate();
    },
  });
  return new Response(response.body.pipeThrough(counted), response);
}

function httpAddress(connector: McpConnector): Address | Refusal {
  const secrets = secretsOf(connector);
  if (isRefusal(secrets)) return secrets;
  async function open(headers: Record<string, string>) {
    const { StreamableHTTPClientTransport } = await import("@modelcontextprotocol/client");
    return new StreamableHTTPClientTransport(new URL(connector.url!), {
      requestInit: { headers },
      fetch: async (url, init) => bounded(await fetch(url, { ...init, redirect: "error" }), init?.body),
    });
  }
  return { redact: secrets.redact, open: () => open(secrets.headers) };
}

/** No shell reads a command, so one whose words hold spaces or quotes is written as a JSON array. */
function wordsOf(line: string): string[] | undefined {
  if (!line.startsWith("[")) return /["']/.test(line) ? undefined : line.split(/\s+/);
  const json = readJson(line);
  const words = isRefusal(json) ? undefined : json.value;
  return Array.isArray(words) && words.every((word) => typeof word === "string") ? words : undefined;
}

function commandAddress(name: string): Address | Refusal {
  const variable = `PROCURA_COMMAND_${name}`;
  const given = wordsOf(process.env[variable]?.trim() ?? "") ?? [];
  const start = given.findIndex((word) => !ASSIGNMENT.test(word));
  if (!given[start]) {
    const message = `Set the environment variable ${variable} to a command: words without quotes, or a JSON array of them`;
    return refuse("unavailable", "command_missing", message);
  }
  const secrets = secretsOf({ headers: Object.fromEntries(given.entries()) });
  if (isRefusal(secrets)) return secrets;
  const words = Object.values(secrets.headers);
  const [command, ...args] = words.slice(start);
  // The SDK adds PATH, HOME and the like, and none of this server's own credentials.
  const env = Object.fromEntries(words.slice(0, start).map((word) => ASSIGNMENT.exec(word)!.slice(1)));
  return {
    redact: secrets.redact,
    async open(onDiagnostic) {
      const { StdioClientTransport } = await import("@modelcontextprotocol/client/stdio");
      const transport = new StdioClientTransport({
        command: command!,
        args,
        env,
        stderr: "pipe",
        maxBufferSize: MAX_ANSWER_BYTES,
      });
      transport.stderr!.on("data", (chunk: Buffer) => onDiagnostic(chunk.toString()));
      return transport;
    },
  };
}

export const addressOf = (connector: McpConnector) =>
  connector.command ? commandAddress(connector.command) : httpAddress(connector);
