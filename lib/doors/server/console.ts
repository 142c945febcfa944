import type { IncomingMessage, ServerResponse } from "node:http";
import { format } from "node:util";
import type { Logger } from "pino";
import { packageRoot } from "../../adapters/store/package-root";

export type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

/** Next, started when the first page is asked for, so that the API is up sooner and alone needs less memory. */
export function lazyConsole(
  url: string,
  { address, port }: { address?: string; port: number },
  log: Logger,
): Handler {
  let started: Promise<Handler> | undefined;

  async function start(): Promise<Handler> {
    process.env.NEXT_TELEMETRY_DISABLED = "1";
    process.env.NEXTAUTH_URL = url;
    const { default: next } = await import("next");
    // Where Next reaches this server itself.
    const hostname = !address || ["127.0.0.1", "0.0.0.0", "::"].includes(address) ? "localhost" : address;
    const app = next({ dir: packageRoot, hostname, port, quiet: true });
    // Next writes to the console. Its errors belong in the log, and its start-up notes off standard output.
    const print = console.log;
    console.log = (...dependencies) => log.debug(format(...dependencies));
    console.warn = (...dependencies) => log.warn(format(...dependencies));
    console.error = (...dependencies) => log.error(format(...dependencies));
    await app.prepare().finally(() => (console.log = print));
    return app.getRequestHandler();
  }

  return async (request, response) => (await (started ??= start()))(request, response);
}
