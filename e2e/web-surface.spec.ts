import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { MAX_FAILURES } from "../lib/doors/server/attempts";
import { freePort } from "../scripts/postgres.mjs";
import { hydrated } from "./testing/people";
import { foundRealm } from "./testing/realms";
import { scratchFolder, serve } from "./testing/server";
import { startTlsProxy } from "./testing/tls-proxy";
import { visitor } from "./testing/visitor";

let data, proxy, cast, server, upstream;

/** What the proxy passes on from a browser at this address. */
const from = (address, origin = proxy.url) =>
  visitor(upstream, { origin, headers: { "x-forwarded-for": address, "x-forwarded-proto": "https" } });

async function signedInAda() {
  const ada = from("192.0.2.1");
  expect(await ada.signIn(cast, "ada")).toBeUndefined();
  return ada;
}

const sessionCookieOf = ({ setCookies }) => setCookies.find((line) => line.includes("procura.session="));

test.beforeAll(async () => {
  const port = await freePort();
  [data, proxy, upstream] = [scratchFolder(), await startTlsProxy(port), `http://127.0.0.1:${port}`];
  const env = { PROCURA_URL: proxy.url, PROCURA_LOG_LEVEL: "debug" };
  cast = await foundRealm(data, "main", env);
  server = await serve(["start", "--data", data, "--port", String(port)], { env });
});

test.afterAll(async () => {
  proxy.stop();
  await Promise.all([server.stop(), cast.close()]);
  rmSync(data, { recursive: true });
});

test("behind a TLS proxy the console works, runs no injected script and cannot be framed", async ({
  browser,
}) => {
  const [, name, value] = /^(.*?)=([^;]*)/.exec(sessionCookieOf(await signedInAda()));
  const context = await browser.newContext({ ignoreHTTPSErrors: true });
  await context.addCookies([{ name, value, url: proxy.url, secure: true, httpOnly: true }]);
  const page = await context.newPage();
  await page.goto(`${proxy.url}/people`);
  await hydrated(page);
  await page.getByRole("button", { name: "Invite a person" }).click();
  await page.getByLabel("Name", { exact: true }).fill("Kim Placeholder");
  await page.getByLabel("Short id").fill("kim");
  await page.getByRole("button", { name: "Create invitation" }).click();
  await expect(page.getByRole("dialog").locator("code")).toContainText(`${proxy.url}/join#main.`);

  const blocked = await page.evaluate(
    () =>
      new Promise((resolve) => {
        document.addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
        document.body.insertAdjacentHTML("beforeend", '<img src="/absent" onerror="document.title = 1">');
      }),
  );
  expect(blocked).toBe("script-src-attr");

  const framing = await context.newPage();
  const refusal = framing.waitForEvent("console", (message) => /frame-ancestors/.test(message.text()));
  await framing.goto(`${proxy.url}/healthz`);
  await framing.setContent(`<iframe src="${proxy.url}/people"></iframe>`);
  await refusal;
  await context.close();
});

test("pages carry a fresh nonce and are never cached, and cookies are out of scripts' and neighbours' reach", async () => {
  const ada = await signedInAda();
  const [first, second] = [(await ada.send("/people")).headers, (await ada.send("/absent")).headers];
  for (const headers of [first, second]) {
    expect(headers.get("content-security-policy")).toMatch(/default-src 'none'; script-src 'nonce-/);
    expect(headers.get("content-security-policy")).not.toMatch(/'unsafe-|\*|https?:/);
    expect(headers.get("strict-transport-security")).toContain("max-age");
    expect(headers.get("cache-control")).toContain("no-store");
  }
  expect(first.get("content-security-policy")).not.toBe(second.get("content-security-policy"));
  expect(sessionCookieOf(ada)).toMatch(/^__Host-/);
  for (const line of ada.setCookies)
    expect(line).toMatch(/HttpOnly; Secure; SameSite=Lax|Secure; HttpOnly; SameSite=lax/i);
});

test("a change from any other origin is refused, even with a session", async () => {
  const cookie = sessionCookieOf(await signedInAda()).split(";")[0];
  const invite = (origin) =>
    visitor(upstream, { origin, headers: { cookie } }).call(
      "app/(console)/people/actions.ts createInvitation",
      {
        purpose: "add",
        id: "ada",
      },
    );
  for (const origin of ["https://other.example", "null", "", proxy.url.replace("https", "http"), upstream])
    expect((await invite(origin)).status, origin).toBe(403);
  expect((await invite(proxy.url)).text).toContain("/join#");
});

test("a sign-in counts once, and failures throttle their address only, whatever it claims to be", async () => {
  const proof = await from("192.0.2.1").proofOf(cast, "ada");
  expect(await from("192.0.2.1").handIn("main", proof)).toBeUndefined();
  for (let attempt = 0; attempt < MAX_FAILURES; attempt++)
    expect(await from(`198.51.100.${attempt}, 192.0.2.2`).handIn("main", proof)).toContain("took too long");
  expect(await from("192.0.2.2").signIn(cast, "ada")).toContain("Too many attempts");
  await signedInAda();

  const oversized = { method: "POST", body: new URLSearchParams({ proof: "x".repeat(70_000) }) };
  expect((await from("192.0.2.3").send("/api/auth/callback/key", oversized)).status).toBe(413);
});

test("the server's log is JSON without errors, and neither it nor a page holds a key or a session", async () => {
  const ada = await signedInAda();
  const redirected = await from("192.0.2.4").call("app/(console)/people/actions.ts cancelInvitation", "00");
  expect(redirected.sentTo).toBe("/sign-in");
  const pages = await Promise.all(
    ["/", "/settings", "/people/ada", "/api/auth/session"].map((path) => ada.send(path)),
  );
  const keys = readdirSync(join(data, "keys")).map(
    (name) => JSON.parse(readFileSync(join(data, "keys", name))).d,
  );
  const shown = server.output() + pages.map(({ text }) => text).join();
  for (const secret of [...keys, /=([^;]*)/.exec(sessionCookieOf(ada))[1]])
    expect(shown).not.toContain(secret);

  const lines = server.output().trim().split("\n");
  const logged = lines.filter((line) => !line.startsWith("ready ")).map((line) => JSON.parse(line));
  expect(logged.filter(({ level }) => level >= 50)).toEqual([]);
  expect(logged).toContainEqual(expect.objectContaining({ msg: "Signed in", person: "ada" }));
});
