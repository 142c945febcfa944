import { createSecureContext } from "node:tls";
import { Agent, buildConnector } from "undici";

/** No connection came about, so nothing was sent. */
export class NeverConnected extends Error {
  readonly reason: { code: "connector_unreachable" } | { code: "handshake_failed" };

  constructor(cause: NodeJS.ErrnoException) {
    super(cause.message, { cause });
    const isUnreached =
      cause.syscall === "connect" ||
      cause.syscall === "getaddrinfo" ||
      cause.code === "UND_ERR_CONNECT_TIMEOUT" ||
      cause instanceof AggregateError;
    this.reason = isUnreached ? { code: "connector_unreachable" } : { code: "handshake_failed" };
  }
}

/** The alerts with which a server refuses a client's certificate, after which it reads no request. RFC 8446, 6.2. */
const REFUSED_CERTIFICATE = /^ERR_SSL_.*ALERT_(\w*CERTIFICATE\w*|UNKNOWN_CA|HANDSHAKE_FAILURE)$/;

/** The error behind a failed `fetch`, if it proves that the request was not read. */
export function neverConnected(error: unknown): NeverConnected | undefined {
  const { cause } = error as { cause?: NodeJS.ErrnoException };
  if (cause instanceof NeverConnected) return cause;
  return REFUSED_CERTIFICATE.test(cause?.code ?? "") ? new NeverConnected(cause!) : undefined;
}

const SHORTEST_VERDICT_MS = 100;

export type Pems = Partial<Record<"cert" | "key" | "ca" | "passphrase", string>>;

/** A pool of connections that tells a failure to connect from a lost answer. It throws if a PEM is unusable. */
export function openConnections(pems: Pems, timeoutMs: number): Agent {
  const secureContext = Object.keys(pems).length > 0 ? createSecureContext(pems) : undefined;
  // Well inside the call's own time-out, which leaves the outcome unknown.
  const connect = buildConnector({ secureContext, timeout: Math.min(10_000, timeoutMs / 2) });
  return new Agent({
    connect(options, done) {
      const began = performance.now();
      connect(options, (error, socket) => {
        if (error) return done(new NeverConnected(error), null);
        if (!secureContext) return done(null, socket);
        // In TLS 1.3 the client finishes first, and some servers refuse its certificate by just closing.
        const verdictMs = Math.max(SHORTEST_VERDICT_MS, performance.now() - began);
        const timer = setTimeout(() => done(null, socket.off("close", refused)), verdictMs);
        function refused() {
          clearTimeout(timer);
          const closed = new Error("The server closed the connection after the handshake");
          done(new NeverConnected(socket!.errored ?? closed), null);
        }
        socket.once("close", refused);
      });
    },
  });
}
