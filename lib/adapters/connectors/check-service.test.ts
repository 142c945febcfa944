import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { expect, onTestFinished, test, vi } from "vitest";
import { runRechecks } from "../../features/queue/recheck";
import { orThrow } from "../../kernel/refusal";
import { openRig } from "../../testing/rig";
import { expectVerified } from "../../testing/verified";

const manual = readFileSync(new URL("../../../docs/guides/admins/screening.md", import.meta.url), "utf8");
const [asked, answered] = [...manual.matchAll(/```json\n([^]*?)```/g)].map(([, block]) => block);

test("a check service that fails in any way holds the intent, and its answer then decides it", async () => {
  const requests = [];
  let reply;
  const server = createServer(async (request, response) => {
    requests.push([request.headers.authorization, await json(request)]);
    response.writeHead(reply[0], { connection: "close" }).end(reply[1]);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close() && vi.unstubAllEnvs());
  const { agent, cast, gateway, settled } = await openRig();
  const bot = await agent();
  const service = { url: `http://127.0.0.1:${server.address().port}/check`, secret: "VOP" };
  orThrow(await cast.change({ kind: "checks.set", service }));

  const { id, reasons } = await bot.pay("5.00 EUR");
  expect([reasons[0].code, requests]).toEqual(["checks_unavailable", []]);
  vi.stubEnv("PROCURA_SECRET_VOP", "token");
  for (reply of [
    [500, answered],
    [302, answered],
    [200, "<html>"],
    [200, '{"nameCheck":"match"}'],
  ]) {
    await runRechecks(gateway);
    expect((await settled(id)).status).toBe("held");
  }
  reply = [200, answered];
  await runRechecks(gateway);
  expect((await settled(id)).status).toBe("executed");
  expect(requests).toEqual(Array(5).fill(["Bearer token", JSON.parse(asked)]));
  await expectVerified(gateway);
});
