import type { Socket } from "node:net";
import pg from "pg";

const ignore = () => {};

/** A host with several addresses fails with a code and no message. */
export function notConnected(cause: NodeJS.ErrnoException): never {
  throw new Error(`Could not connect to PostgreSQL: ${cause.message || cause.code}`, { cause });
}

/**
 * A pool that gives up on a connection which is in use and has carried nothing for `silenceMs`. A failover, a
 * firewall or a proxy can drop one without a word, and its statements would otherwise wait for ever.
 */
export function openPool(url: string, timeoutMs: number, silenceMs = timeoutMs): pg.Pool {
  const pool = new pg.Pool({
    connectionString: url,
    pipeline: true,
    keepAlive: true,
    keepAliveInitialDelayMillis: timeoutMs,
    connectionTimeoutMillis: timeoutMs,
    // By the time that one connection has timed out, the idle ones that were dropped with it are gone too.
    idleTimeoutMillis: timeoutMs / 2,
  });
  return pool
    .on("error", ignore)
    .on("connect", (client) => {
      // A lost connection fails its statements too, and without a listener it would end the process.
      const { stream } = client.on("error", ignore).connection;
      stream.on("timeout", () =>
        stream.destroy(new Error(`The connection to PostgreSQL was silent for ${silenceMs / 1000} s`)),
      );
      // Nobody answers the goodbye on a dropped connection.
      stream.on("finish", () => stream.destroy());
    })
    .on("acquire", (client) => socketOf(client).setTimeout(silenceMs))
    .on("release", (_error, client) => socketOf(client).setTimeout(0));
}

const socketOf = (client: pg.PoolClient) => client.connection.stream as Socket;
