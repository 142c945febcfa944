import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";

/** Resolves to the port. The server listens on loopback unless it is given an address. */
export async function listen(server: Server, port: number, address = "127.0.0.1"): Promise<number> {
  try {
    await once(server.listen({ port, host: address, backlog: 4096 }), "listening");
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== "EADDRINUSE") throw cause;
    throw new Error(`Port ${port} is in use. Stop what is using it, or choose another`, { cause });
  }
  return (server.address() as AddressInfo).port;
}
