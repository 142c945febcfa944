import { join } from "node:path";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as Client2025 } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as Stdio2025 } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport as Http2025 } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { describe, expect, onTestFinished, test } from "vitest";
import { writeJsonFile } from "../../adapters/store/json-file";
import { orThrow } from "../../kernel/refusal";
import { Agent } from "../../sdk/agent";
import { PROCURA, startServing } from "../../sdk/testing/programs";
import { codesOf, deadAddress, openServedRig, pay, serveLocally } from "../../sdk/testing/served";
import { createApi } from "../api/api";
import { mcpListener } from "./http";
import { mcpServers } from "./server";

const TOKEN = "a-token-only-for-this-test";
const INFO = { name: "test", version: "1" };
const requestInit = { headers: { authorization: `Bearer ${TOKEN}` } };
const current = () => new Client(INFO, { versionNegotiation: { mode: { pin: "2026-07-28" } } });
const stdio = (path) => ({ command: process.execPath, args: [PROCURA, "mcp", "--agent", path] });
const inProcess = async (agent) =>
  new URL(`${await serveLocally(mcpListener(mcpServers(agent), TOKEN))}/mcp`);

const WAYS = {
  "2026-07-28 over stdio": ({ path }) => [current(), new StdioClientTransport(stdio(path))],
  "2025 over stdio": ({ path }) => [new Client2025(INFO), new Stdio2025(stdio(path))],
  "2026-07-28 over HTTP": async ({ path }) => {
    const { url } = await startServing(["mcp", "--agent", path, "--http", "0"], { PROCURA_MCP_TOKEN: TOKEN });
    return [current(), new StreamableHTTPClientTransport(new URL(url), { requestInit })];
  },
  "2025 over HTTP": async ({ agent }) => [
    new Client2025(INFO),
    new Http2025(await inProcess(agent), { requestInit }),
  ],
};

async function connected(way = "2025 over HTTP") {
  const rig = await openServedRig();
  const { file, agent } = await rig.enrol();
  const path = join(rig.folder, "bot.json");
  writeJsonFile(path, file);
  const [client, transport] = await WAYS[way]({ path, agent });
  await client.connect(transport);
  onTestFinished(() => client.close());
  async function call(name, input) {
    const { isError, structuredContent, content } = await client.callTool({ name, arguments: input });
    expect(JSON.parse(content[0].text)).toEqual(structuredContent);
    return { ...structuredContent, isError };
  }
  return { ...rig, file, client, call };
}

describe("procura mcp", () => {
  // Nobody votes until the call has returned, so a call that waited for the vote would never return.
  test.each(Object.keys(WAYS))("returns a held call's id at once, and pays once: %s", async (way) => {
    const { client, call, cast, balance, file } = await connected(way);
    const listed = await client.listTools();
    expect(listed.tools.map(({ name }) => name)).toEqual([
      "payments_send",
      "procura_find_payees",
      "procura_find_bills",
      "procura_wait",
      "procura_cancel",
      "procura_limits",
      "procura_today",
      "procura_list",
      "procura_request_task",
      "procura_pay_for_task",
    ]);
    expect(JSON.stringify(listed)).not.toContain(file.key.d);

    const before = await balance();
    const held = await call("payments_send", { ...pay("500.00 EUR").params, _reason: "It is due" });
    expect(held).toMatchObject({
      status: "held",
      isError: false,
      id: expect.stringMatching(/^[0-9a-f]{32}$/),
    });
    expect((await call("procura_wait", { id: held.id, seconds: 0 })).status).toBe("held");
    orThrow(await cast.vote("cleo", held.id));
    expect((await call("procura_wait", { id: held.id })).status).toBe("executed");
    const again = await call("payments_send", { ...pay("500 EUR").params, _reason: "Trying again" });
    expect(again).toMatchObject({ id: held.id, status: "executed", repeated: expect.any(String) });
    expect(before - (await balance())).toBe(50_000n);
  });

  test.each(["2026-07-28 over stdio", "2025 over stdio"])(
    "a call is one request, under the client's trace: %s",
    async (way) => {
      const rig = await openServedRig();
      const api = createApi([rig.gateway], rig.gateway.log, Infinity);
      const traces = [];
      const url = await serveLocally((request, response) => {
        traces.push(request.headers.traceparent);
        return api.handle(request, response);
      });
      const path = join(rig.folder, "bot.json");
      writeJsonFile(path, { ...(await rig.enrol()).file, url });
      const [client, transport] = WAYS[way]({ path });
      await client.connect(transport);
      onTestFinished(() => client.close());
      await client.listTools();
      traces.length = 0;

      const good = "00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01";
      for (const [n, traceparent] of [good, undefined, `${good}\nx: y`].entries()) {
        const call = {
          name: "payments_send",
          arguments: pay("1.00 EUR", `INV-${n + 1}`).params,
          _meta: { traceparent },
        };
        expect((await client.callTool(call)).isError).toBe(false);
      }
      expect(traces).toEqual([good, undefined, undefined]);
    },
  );

  test("makes one intent of calls that race, and another only when asked to", async () => {
    const { call } = await connected();
    const { params } = pay("80.00 EUR");
    const answers = await Promise.all(Array.from({ length: 8 }, () => call("payments_send", params)));
    expect(new Set(answers.map(({ id }) => id)).size).toBe(1);
    const second = await call("payments_send", { ...params, _attempt: 2 });
    expect([second.status, ...codesOf(second)]).toEqual(["held", "duplicate"]);
    expect(await call("procura_cancel", { id: second.id })).toMatchObject({
      status: "cancelled",
      isError: false,
    });
  });

  test("tells the model what was wrong, and why it is denied once its grant is revoked", async () => {
    const { call, client, cast, file } = await connected();
    expect((await call("procura_find_payees", { q: "acme" })).items).toMatchObject([{ id: "acme" }]);
    expect((await call("procura_limits")).operations[0].remaining[0].unattended.each).toBe("100.00 EUR");
    expect(await call("payments_send", pay("1,5 EUR").params)).toMatchObject({
      isError: true,
      error: { code: "invalid_params", message: expect.stringContaining("amount") },
    });
    expect((await call("procura_wait", { id: "../authority" })).error.code).toBe("not_found");
    await expect(call("transfers_internal", {})).rejects.toMatchObject({ code: -32602 });

    orThrow(await cast.change({ kind: "grant.revoke", grant: file.grant }));
    expect((await client.listTools()).tools.map(({ name }) => name)).not.toContain("payments_send");
    const denied = await call("payments_send", pay("1.00 EUR").params);
    expect([denied.isError, ...codesOf(denied)]).toEqual([true, "grant_revoked"]);
  });

  test("over HTTP, answers only its token's holder, and no web page", async () => {
    const { file } = await (await openServedRig()).enrol();
    const url = await inProcess(new Agent({ ...file, url: await deadAddress() }, { retrySeconds: 0 }));
    const statusWith = async (headers) => (await fetch(url, { method: "POST", headers })).status;
    expect(await statusWith({})).toBe(401);
    expect(await statusWith({ authorization: `Bearer ${TOKEN}x` })).toBe(401);
    expect(await statusWith({ ...requestInit.headers, origin: "https://page.example" })).toBe(403);

    const client = current();
    await client.connect(new StreamableHTTPClientTransport(url, { requestInit }));
    onTestFinished(() => client.close());
    const { structuredContent } = await client.callTool({ name: "payments_send", arguments: {} });
    expect(structuredContent.error.code).toBe("unreachable");
  });
});
