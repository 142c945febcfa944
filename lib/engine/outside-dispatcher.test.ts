import { expect, test } from "vitest";
import { voteOnBatchAs } from "../demo/batches";
import { createApi } from "../doors/api/api";
import { orThrow } from "../kernel/refusal";
import { createExecutor } from "../sdk/executor";
import { generateKey, publicKeyOf } from "../sdk/keys";
import { openServedRig, pay, serveLocally } from "../sdk/testing/served";
import { describeDatabases } from "../testing/databases";
import { limit } from "../testing/rig";
import { expectVerified } from "../testing/verified";
import { eventually } from "./testing/slow-bank";

const LINES = 70;

describeDatabases("carrying tokens", (dialect) => {
  test("performs each line of a batch once, with two replicas and two processes of the executor", async () => {
    const rig = await openServedRig({ dialect });
    const replica = await rig.open();
    const replicaUrl = await serveLocally(createApi([replica], replica.log, Infinity).handle);
    const [key, performed] = [await generateKey(), []];
    const perform = async ({ id }) => (performed.push(id), { status: "executed" });
    const processes = [rig.url, replicaUrl].map((url) =>
      createExecutor({ url, aud: rig.aud, id: "bank", key, perform }),
    );
    // Every delivery goes to both processes, which spend through different replicas.
    const url = await serveLocally(async (request, response) => {
      const delivery = await new Response(request).json();
      await Promise.allSettled(processes.map(({ receive }) => receive(delivery)));
      response.end();
    });
    await rig.route({ type: "executor", id: "bank", url, key: publicKeyOf(key) });
    const { agent } = await rig.enrol("bot", rig.terms({ limits: limit(100) }));
    await replica.read(() => undefined);

    const { id } = await agent.proposeBatch(
      Array.from({ length: LINES }, (_, line) => pay("1.00 EUR", `L${line}`)),
    );
    orThrow(await voteOnBatchAs(rig.cast, "cleo", id));
    const { counts, lines } = await agent.waitForBatch(id);
    expect(counts).toEqual({ executed: LINES });
    expect(performed.toSorted()).toEqual(lines.map((line) => line.id).toSorted());
    await expectVerified(rig.gateway);
  });
});

test("no token is delivered after a freeze, though it waited behind a slow executor", async () => {
  const rig = await openServedRig();
  const deliveries = [];
  const url = await serveLocally((_request, response) => deliveries.push(response));
  await rig.route({
    type: "executor",
    id: "bank",
    url,
    key: publicKeyOf(await generateKey()),
    timeoutSeconds: 50,
  });
  const bot = await rig.agent();
  await Promise.all(Array.from({ length: 40 }, () => bot.pay("1.00 EUR")));
  await eventually(() => expect(deliveries).toHaveLength(32));
  orThrow(await rig.cast.change({ kind: "freeze.set", scope: { of: "agent", id: "bot" } }));
  for (const response of deliveries) response.end();

  // This one is last in line, so by its delivery the others have had their turn.
  await (await rig.agent("other")).pay("1.00 EUR");
  await eventually(() => expect(deliveries.length).toBeGreaterThan(32));
  expect(deliveries).toHaveLength(33);
});
