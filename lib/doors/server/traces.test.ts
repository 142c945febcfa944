import { buffer } from "node:stream/consumers";
import { expect, test, vi } from "vitest";
import { orThrow } from "../../kernel/refusal";
import { Agent } from "../../sdk";
import { openServedRig, pay, serveLocally } from "../../sdk/testing/served";
import { traceIfConfigured } from "./traces";

const [TRACE, PARENT] = ["4bf92f3577b34da6a3ce929d0e0e4736", "00f067aa0ba902b7"];

test("nothing is traced unless a collector is named, or when OpenTelemetry is disabled", async () => {
  const gateway = {};
  vi.stubEnv("OTEL_EXPORTER_OTLP_ENDPOINT", "");
  await traceIfConfigured([gateway]);
  vi.stubEnv("OTEL_EXPORTER_OTLP_ENDPOINT", await serveLocally(() => {}));
  vi.stubEnv("OTEL_SDK_DISABLED", "true");
  await traceIfConfigured([gateway]);
  expect(gateway).toEqual({});
});

test("an agent's trace reaches the connector, also after a wait for approval, and holds no personal data", async () => {
  const [exports, calls] = [[], []];
  const collector = await serveLocally(async (request, response) => {
    exports.push(await buffer(request));
    response.end();
  });
  const service = await serveLocally((request, response) => {
    calls.push(request.headers.traceparent);
    response.end('{"holder":"Acme Example GmbH"}');
  });
  const rig = await openServedRig();
  await rig.route(
    { type: "http", id: "bank-api", url: service },
    { http: { method: "POST", path: "/pay", executed: [200] } },
  );
  vi.stubEnv("OTEL_EXPORTER_OTLP_ENDPOINT", collector);
  const tracing = await traceIfConfigured([rig.gateway]);
  const traced = { traceparent: `00-${TRACE}-${PARENT}-01`, tracestate: "who=private" };
  const agent = new Agent((await rig.enrol()).file, {
    fetch: (address, init) => fetch(address, { ...init, headers: { ...init.headers, ...traced } }),
  });

  await agent.propose(pay("80.00 EUR", "private 1001"), { summary: "private", idempotencyKey: "private" });
  const { id } = await agent.propose(pay("500.00 EUR", "private 2002"));
  orThrow(await rig.cast.vote("cleo", id));
  expect((await agent.wait(id)).status).toBe("executed");
  await agent.payees({ q: "private" });
  await tracing.close();

  // Protocol buffers hold ids as their bytes, and text as it is.
  const sent = Buffer.concat(exports);
  const ids = calls.map((header) => header.split("-"));
  expect(ids.map(([, trace]) => trace)).toEqual([TRACE, TRACE]);
  for (const hex of [TRACE, PARENT, ids[0][2], ids[1][2]])
    expect(sent.includes(Buffer.from(hex, "hex"))).toBe(true);
  for (const text of ["POST /api/v1/intents", "payments.send", "bank-api", id])
    expect(sent.includes(text)).toBe(true);
  expect(sent.toString("latin1")).not.toMatch(/private|acme|EUR/i);
});
