import { chmodSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { emptyPostgres } from "../lib/adapters/store/testing/postgres";
import { freePort } from "../scripts/postgres.mjs";
import { agentIn, outsideAgent } from "./testing/agent";
import { sampleBankToStart } from "./testing/realms";
import { procura, scratchFolder, serve, verdictOn } from "./testing/server";

test.describe.configure({ mode: "serial" });

let data, scratch, server;

const start = async (env = {}) => (server = await serve(["start", "--port", "0", "--data", data], { env }));
const agent = (name) => outsideAgent({ ...agentIn(data, name), url: server.url });
const failure = (args, options) =>
  procura(args, options).then(
    () => ({}),
    ({ stdout }) => JSON.parse(stdout),
  );
const failedChecks = ({ findings }) =>
  findings.filter(({ status }) => status === "failed").map(({ check }) => check);

/** The arguments of a command as the manual gives it, with this test's folders in place of its own. */
function documented(command) {
  const manual = readFileSync(join(import.meta.dirname, "../docs/operating/operations.md"), "utf8");
  const words = new RegExp(`^procura (${command} .*)`, "m").exec(manual)[1].match(/"[^"]*"|\S+/g);
  return words.map((word) =>
    word.replaceAll('"', "").replace("/srv/procura", data).replace("/backups", scratch),
  );
}

test.beforeAll(async () => {
  ({ data } = await sampleBankToStart());
  scratch = scratchFolder();
});

test.afterEach(() => server?.stop());

test.afterAll(() => [data, scratch].forEach((folder) => rmSync(folder, { recursive: true })));

test("bad settings stop the start, each by name and none by value", async () => {
  const env = {
    PROCURA_URL: "http://bank.example",
    PROCURA_PROXIES: "many",
    PROCURA_OIDC_CLIENT_SECRET: "hush",
  };
  const { error } = await failure(["start", "--data", data], { env });
  expect(error).toMatch(/PROCURA_URL must.*PROCURA_PROXIES must.*PROCURA_OIDC_ISSUER is needed/s);
  expect(error).not.toContain("hush");
  const DATABASE_URL = `postgresql://procura:hush@127.0.0.1:${await freePort()}/procura`;
  const unreachable = await failure(["start", "--data", data], { env: { DATABASE_URL } });
  expect(unreachable.error).toContain("Could not connect to PostgreSQL: connect ECONNREFUSED");
  expect(unreachable.error).not.toContain("hush");
});

test("health and metrics answer, and a signal lets what is under way finish", async () => {
  const port = await freePort();
  await start({ PROCURA_METRICS_PORT: String(port) });
  for (const path of ["healthz", "readyz"]) expect((await fetch(`${server.url}/${path}`)).status).toBe(200);
  const held = await agent("petty-cash").pay("200.00 EUR");
  const metrics = await (await fetch(`http://127.0.0.1:${port}/metrics`)).text();
  expect(metrics).toContain('procura_decisions_total{realm="main",status="held"} 1');
  expect(metrics).toContain('procura_halted{realm="main"} 0');

  const waiting = agent("petty-cash").get(`intents/${held.id}?wait=60`);
  const paying = Array.from({ length: 40 }, () =>
    agent("payables")
      .pay("1.00 EUR")
      .catch(() => ({})),
  );
  await Promise.race(paying);
  expect(await server.stop()).toBe(0);
  expect(await waiting).toMatchObject({ status: "held" });
  const answered = (await Promise.all(paying)).filter(({ id }) => id);

  await start();
  // What was authorized after the signal is sent by the next start.
  for (const { id, status } of answered)
    await expect
      .poll(() => agent("payables").get(`intents/${id}`))
      .toMatchObject({ status: status === "authorized" ? "executed" : status });
  for (const status of ["executing", "unknown"]) {
    const { items } = await agent("payables").get(`intents?status=${status}`);
    expect(JSON.stringify(items)).not.toContain("E2E-");
  }
});

test("doctor, rebuild and backup work beside a running server", async () => {
  await start();
  expect(failedChecks(await procura(documented("doctor")))).toEqual([]);
  chmodSync(join(data, "keys/log.jwk"), 0o644);
  const env = { PROCURA_URL: "https://elsewhere.example" };
  expect(failedChecks(await failure(["doctor", "--data", data], { env }))).toEqual(["keys", "main: address"]);
  chmodSync(join(data, "keys/log.jwk"), 0o600);
  expect(await procura(documented("rebuild"))).toEqual({ rebuilt: [] });
  await procura(documented("backup"));
  expect(await agent("petty-cash").pay("5.00 EUR")).toMatchObject({ status: "executed" });
});

test("init adds a second realm, and never founds one twice", async () => {
  expect((await failure(documented("init"))).error).toContain("already been founded");
  expect(await procura(documented("init \\S+ \\S+ --realm"))).toMatchObject({ realm: "leasing" });
  expect((await failure(["exposure", "--data", data, "--realm", "leasing"])).error).toContain(
    "not both signed",
  );
  expect((await failure(["exposure", "--data", data, "--realm", "lease"])).error).toContain(
    "main or leasing",
  );
  await start();
  expect(await (await fetch(`${server.url}/sign-in?realm=leasing`)).text()).toContain("not been founded yet");
});

test("a stopped server moves to PostgreSQL and carries on the same log", async () => {
  test.skip(!process.env.TEST_DATABASE_URL, "needs PostgreSQL");
  const env = { DATABASE_URL: await emptyPostgres() };
  await start();
  expect((await failure(["move", "--data", data], { env })).error).toContain("Stop the server");
  await server.stop();
  await procura(documented("move"), { env });
  for (const command of ["start", "init"])
    expect((await failure([command, "--data", data])).error).toContain("Check DATABASE_URL");
  expect((await failure(["demo", "--data", data])).error).toContain("did not make");
  await start(env);
  expect(await agent("petty-cash").pay("5.00 EUR")).toMatchObject({ status: "executed" });
  expect(await verdictOn(data, { env })).toBe("valid");
});

test("the backup, which lacks those payments, is restored but authorizes nothing", async () => {
  for (const suffix of ["", "-wal", "-shm"]) rmSync(join(data, `procura.db${suffix}`), { force: true });
  const { logs } = await procura(documented("restore"));
  expect(logs[0].witnesses).toMatchObject([{ standing: "ahead" }]);
  await start();
  expect(await agent("petty-cash").pay("5.00 EUR")).toMatchObject({ status: 503, code: "log_diverged" });
  expect(failedChecks(await failure(["doctor", "--data", data]))).toContain("main: authorizing");
});
