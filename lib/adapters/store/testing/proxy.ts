import { once } from "node:events";
import { connect, createServer } from "node:net";
import { onTestFinished } from "vitest";

/** A loopback proxy in front of a PostgreSQL database, which can drop connections without a word or fail over. */
export async function databaseProxy(url) {
  const { hostname, port, pathname } = new URL(url);
  const links = new Set();
  let [database, isDown, cutAt] = [pathname.slice(1), false, undefined];

  const server = createServer((client) => {
    const upstream = connect(Number(port), hostname);
    const link = { sockets: [client, upstream], isDead: isDown };
    links.add(link);
    // The first message names the database, and the tests' databases all have names of one length.
    client.once("data", (startup) => startup.write(database, startup.indexOf(pathname.slice(1))));
    client.on("data", (bytes) => {
      const cut = cutAt && !link.isDead ? bytes.indexOf(cutAt) : -1;
      if (!link.isDead) upstream.write(cut < 0 ? bytes : bytes.subarray(0, cut));
      if (cut >= 0) [link.isDead, cutAt] = [true, undefined];
    });
    upstream.on("data", (bytes) => link.isDead || client.write(bytes));
    for (const socket of link.sockets) {
      socket.setNoDelay().on("error", () => {});
      socket.on("close", () => link.isDead || link.sockets.forEach((each) => each.destroy()));
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const reset = () => links.forEach(({ sockets }) => sockets.forEach((socket) => socket.destroy()));
  onTestFinished(() => void (reset(), server.close()));

  return {
    url: Object.assign(new URL(url), { port: server.address().port }).href,
    /** Nothing more is forwarded on any open connection, nor on those made before `recover`. */
    goSilent() {
      isDown = true;
      for (const link of links) link.isDead = true;
    },
    recover: () => void (isDown = false),
    /** Drops the next connection that sends this text, in the middle of its message. */
    cutAt: (text) => void (cutAt = text),
    /** Closes every connection, and takes later ones to another database. */
    failOver(other) {
      database = new URL(other).pathname.slice(1);
      reset();
    },
  };
}
