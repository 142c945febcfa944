import { randomBytes } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { expect, onTestFinished, test, vi } from "vitest";
import { openDev } from "../lib/demo/dev/open-dev";
import { readConfig } from "../lib/features/config/read-config";
import { createApi } from "../lib/doors/api/api";
import { openDependencies } from "../lib/engine/data-folder";
import { orThrow } from "../lib/kernel/refusal";
import { ROOT, startProgram } from "../lib/sdk/testing/programs";
import { serveLocally } from "../lib/sdk/testing/served";
import { outcomeEventSchema } from "../lib/sdk/wire";
import { temporaryFolder } from "../lib/testing/databases";
import { freePort } from "../scripts/postgres.mjs";

async function exampleRealm(edit = (text) => text) {
  const folder = temporaryFolder();
  const config = join(folder, "procura.yaml");
  writeFileSync(config, edit(readFileSync(join(ROOT, "examples/procura.yaml"), "utf8")));
  const dependencies = await openDependencies(folder, "");
  const { gateway, desk, announce } = await openDev(dependencies, folder, readConfig(config));
  onTestFinished(() => gateway.close().then(() => dependencies.store.close()));
  announce(await serveLocally(createApi([gateway], dependencies.log, Infinity).handle));
  const file = join(folder, "agents/petty-cash.json");
  return {
    folder,
    change: async (change) => orThrow(await desk.cast.change(change)),
    run: (program, example, ...args) =>
      startProgram(program, [`examples/${example}`, file, ...args], { no_proxy: "*" }),
    approve: async (id) => orThrow(await desk.cast.vote("cleo", id)),
    payments: () => dependencies.store.db.sandboxTransfer.count({ where: { debit: "petty-cash" } }),
  };
}

test("the first payment is made once, however often it is run, and is the one in the guide", async () => {
  const { run, payments } = await exampleRealm();
  expect(await run("node", "first-payment.mjs").line()).toBe("executed");
  expect(await run("node", "first-payment.mjs").line()).toBe("executed");
  expect(await payments()).toBe(1);
  const source = readFileSync(join(ROOT, "examples/first-payment.mjs"), "utf8").replace(/^.*\n/, "");
  expect(readFileSync(join(ROOT, "docs/guides/developers/integration.md"), "utf8")).toContain(source);
});

test("the graph pauses while its payment is held, and resumes once it is approved", async () => {
  const { run, approve, payments } = await exampleRealm();
  const graph = run("node", "langgraph.mjs", "250.00 EUR", "RECEIPT-18");
  const [word, id, status] = (await graph.line()).split(" ");
  expect([word, status, await payments()]).toEqual(["paused", "held", 0]);
  await approve(id);
  expect([await graph.line(), await payments()]).toEqual(["executed", 1]);
});

test("the Python client waits for an approval, and reports a refusal by its code", async () => {
  const { run, approve } = await exampleRealm();
  const params = { from: "petty-cash", payee: "corner-shop", reference: "Büro № 7" };
  const pay = (amount) =>
    run(
      "/usr/bin/python3",
      "procura_client.py",
      "key-1",
      JSON.stringify({ operation: "payments.send", params: { ...params, amount } }),
    );
  const client = pay("250.00 EUR");
  const [id, status] = (await client.line()).split(" ");
  expect(status).toBe("held");
  await approve(id);
  expect(JSON.parse(await client.line())).toMatchObject({ id, status: "executed", action: { params } });
  await expect(pay("251.00 EUR").line()).rejects.toThrow("Exited with 1: idempotency_conflict");
});

test("the executor performs a standard operation that the file hands to it", async () => {
  const url = `http://127.0.0.1:${await freePort()}`;
  const { run, folder, payments } = await exampleRealm((text) =>
    text
      .replace("\nconnectors:\n", `$&  bank: { type: executor, url: "${url}" }\n`)
      .replace("\noperations:\n", "$&  payments.send: { connector: bank }\n"),
  );
  const executor = startProgram("node", [
    "examples/executor.mjs",
    join(folder, "executors/bank.json"),
    new URL(url).port,
  ]);
  expect(await executor.line()).toBe("ready");
  expect(await run("node", "first-payment.mjs").line()).toBe("executed");
  expect([await executor.line(), await payments()]).toEqual(["paying 12.50 EUR to Example Corner Shop", 0]);
});

test("the webhook receiver accepts the agent's signed outcome, and nothing unsigned", async () => {
  const secret = `whsec_${randomBytes(32).toString("base64")}`;
  vi.stubEnv("PROCURA_SECRET_HOOK", secret);
  onTestFinished(() => void vi.unstubAllEnvs());
  const { run, change } = await exampleRealm();
  const url = `http://127.0.0.1:${await freePort()}`;
  const receiver = startProgram("node", ["examples/webhook.mjs", new URL(url).port], {
    WEBHOOK_SECRET: secret,
  });
  await receiver.line();
  const events = [];
  const recorder = await serveLocally(async (request, response) =>
    response.end(void events.push(await json(request))),
  );
  const channel = {
    type: "webhook",
    console: "http://localhost",
    topics: ["outcomes"],
    secret: "HOOK",
    agent: "petty-cash",
  };
  await change({ kind: "channel.set", channel: { ...channel, id: "example", url } });
  await change({ kind: "channel.set", channel: { ...channel, id: "recorder", url: recorder } });

  await run("node", "first-payment.mjs").line();
  const event = outcomeEventSchema.parse(await vi.waitUntil(() => events[0], 30_000));
  expect(await receiver.line()).toBe(`intent.executed ${event.data.id}`);
  expect((await fetch(url, { method: "POST", body: JSON.stringify(event) })).status).toBe(400);
});
