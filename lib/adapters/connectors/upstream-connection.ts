import type { Client, StreamableHTTPClientTransport, Tool } from "@modelcontextprotocol/client";
import manifest from "../../../package.json" with { type: "json" };
import type { McpConnector } from "../../kernel/catalogue/outside-connector";
import { isRefusal, refuse, type Refusal } from "../../kernel/refusal";
import { timeoutMsOf } from "./outside";
import type { Session, Upstream } from "./upstream-session";
import { addressOf, type Address } from "./upstream-transport";

/** A server that says how long its list holds, or when it changes, is taken at its word for at most this long. */
const TRUSTED_LIST_MS = 1000;
const GOODBYE_MS = 1000;

interface Connection {
  client: Client;
  /** For the secrets that it was made with, which may have been replaced since. */
  redact: Address["redact"];
  listed?: { tools: Tool[]; until: number } | undefined;
  /** How often the server has said that its tools changed. */
  notices: number;
}

/** Undefined if it takes longer. */
function within<T>(promise: Promise<T>, ms: number): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, ms);
    promise.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

async function toolsOn(connection: Connection, isProcess: boolean, timeout: number): Promise<Tool[]> {
  const { client, listed, notices } = connection;
  if (!client.transport) throw new Error("The connection has closed");
  if (listed && performance.now() < listed.until) return listed.tools;
  const asked = performance.now();
  const { tools, ttlMs } = await client.listTools(undefined, { timeout, cacheMode: "bypass" });
  // Over HTTP, or in the 2026 revision, the promise of a notice does not mean that one can reach us.
  const announces =
    isProcess && client.getProtocolEra() === "legacy" && client.getServerCapabilities()?.tools?.listChanged;
  const promisedMs = announces ? Infinity : Number(ttlMs ?? 0);
  if (connection.notices === notices)
    connection.listed = { tools, until: asked + Math.min(promisedMs, TRUSTED_LIST_MS) };
  return tools;
}

async function disconnect({ client }: Connection): Promise<void> {
  // A 2025 server keeps a session for each connection. It will expire one that we fail to end.
  const ended = (
    client.transport as Partial<StreamableHTTPClientTransport> | undefined
  )?.terminateSession?.();
  if (ended) await within(ended, GOODBYE_MS).catch(() => {});
  await client.close();
}

export function upstreamOf(connector: McpConnector): Upstream {
  let current: Promise<Connection> | undefined;
  const users = new Map<Promise<Connection>, number>();
  let isClosed = false;
  let diagnostic = "";

  const unreachable = (why: string) =>
    refuse(
      "unavailable",
      "connector_unreachable",
      `${connector.url ?? connector.command} did not list its tools: ${why}`,
    );

  async function connect(address: Address): Promise<Connection> {
    const { Client } = await import("@modelcontextprotocol/client");
    const timeout = timeoutMsOf(connector);
    const client = new Client(
      { name: "procura", version: manifest.version },
      // A process that ignores the probe for the newest revision must have time left for the older handshake.
      { versionNegotiation: { mode: "auto", probe: { timeoutMs: timeout / 2 } } },
    );
    const connection: Connection = { client, redact: address.redact, notices: 0 };
    client.setNotificationHandler("notifications/tools/list_changed", () => {
      connection.listed = undefined;
      connection.notices++;
    });
    const transport = await address.open((text) => (diagnostic = (diagnostic + text).slice(-4000)));
    await client.connect(transport, { timeout }).catch(async (error: unknown) => {
      await transport.close();
      throw error;
    });
    return connection;
  }

  async function endIfUnused(opening: Promise<Connection>): Promise<void> {
    if (opening === current || users.get(opening) !== 0) return;
    users.delete(opening);
    await opening.then(disconnect).catch(() => {});
  }

  async function use<T>(
    work: (session: Session) => Promise<T>,
    timeoutMs = timeoutMsOf(connector),
    isRetry = false,
  ): Promise<T | Refusal> {
    const address = addressOf(connector);
    if (isRefusal(address)) return address;
    const end = performance.now() + timeoutMs;
    const left = () => Math.max(1, end - performance.now());
    const isReused = current !== undefined;
    const opening = current ?? connect(address);
    if (!isClosed) current = opening;
    users.set(opening, (users.get(opening) ?? 0) + 1);
    try {
      let connection: Connection, tools: Tool[];
      try {
        const opened = await within(opening, left());
        // It goes on starting, for whoever comes next.
        if (!opened) return unreachable("It is still being connected to");
        connection = opened;
        tools = await toolsOn(connection, connector.command !== undefined, left());
      } catch (error) {
        if (current === opening) current = undefined;
        // The server may only have restarted, and nothing has been called yet.
        if (isReused && !isRetry && left() > 1) return await use(work, left(), true);
        const why = [(error as Error).message, diagnostic].map((text) =>
          (address.redact(text) as string).trim(),
        );
        return unreachable(`${why[0]!.slice(0, 300)} ${why[1]!.slice(-300)}`.trim());
      }
      const { client, redact } = connection;
      // Checking a result against its schema is for whoever reads it. By then the tool has acted.
      const call: Session["call"] = ({ outputSchema: _unchecked, ...toolDefinition }, input) =>
        client
          .callTool({ name: toolDefinition.name, arguments: input }, { timeout: left(), toolDefinition })
          .catch(({ message, code, data }: Error & { code?: unknown; data?: unknown }) => {
            throw Object.assign(new Error(redact(message) as string), { code, data: redact(data) });
          });
      return await work({ tools, call, redact });
    } finally {
      users.set(opening, users.get(opening)! - 1);
      void endIfUnused(opening);
    }
  }

  return {
    use,
    async close() {
      const last = current;
      [isClosed, current] = [true, undefined];
      if (last) await endIfUnused(last);
    },
  };
}
