import { once } from "node:events";
import { createServer } from "node:http";
import { setTimeout as delay } from "node:timers/promises";

const SLOW_MS = 2000;

/** A name check service that passes everybody, and that a test can make slow. */
export async function startCheckService() {
  let onAsked;
  const server = createServer(async (_request, response) => {
    if (onAsked) {
      onAsked();
      await delay(SLOW_MS);
    }
    response.end(JSON.stringify({ nameCheck: "match", screening: "clear" }));
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    /** Resolves once the next question has come, and is being kept waiting. */
    slowDown: () => new Promise((resolve) => (onAsked = resolve)).then(() => (onAsked = undefined)),
    close: () => server.close(),
  };
}

/** Lets the page's server actions through, but keeps their answers until the function that it gives is called. */
export async function holdAnswers(page) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route("**/*", async (route) => {
    if (!route.request().headers()["next-action"]) return route.fallback();
    const response = await route.fetch();
    await released;
    await route.fulfill({ response });
  });
  return release;
}
