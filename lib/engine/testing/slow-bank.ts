import { text } from "node:stream/consumers";
import { expect, onTestFinished, vi } from "vitest";
import { openGateway } from "../../features/realm/open-gateway";
import { openServedRig, serveLocally } from "../../sdk/testing/served";
import { limit } from "../../testing/rig";
import { openDependencies } from "../data-folder";
import { startDispatcher } from "../dispatcher";

const HTTP = { method: "POST", path: "/pay", body: { id: "${intent.id}" }, executed: [201] };

export const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 20 });

/** Another gateway with a dispatcher. On SQLite it shares the store, since two in one process would block each other. */
export async function openReplica(rig, change = (dependencies) => dependencies) {
  const store = rig.database ? (await openDependencies(rig.folder, rig.database)).store : rig.gateway.store;
  if (rig.database) onTestFinished(() => store.close());
  const replica = await openGateway(change({ ...rig.gateway, store }), rig.gateway.id, [startDispatcher]);
  onTestFinished(replica.close);
  return replica;
}

/** payments.send, on an HTTP bank that has no look-up and answers nothing until `answer()` is called. */
export async function openSlowBank(options = {}) {
  const rig = await openServedRig(options);
  const received = [];
  let answer;
  const answering = new Promise((resolve) => (answer = resolve));
  const url = await serveLocally(async (request, response) => {
    received.push(JSON.parse(await text(request)).id);
    await answering;
    response.writeHead(201).end('{"booked":true}');
  });
  onTestFinished(() => answer());
  await rig.route({ type: "http", id: "bank", url, timeoutSeconds: 50 }, { http: HTTP });
  const [paying] = rig.terms({ unattended: limit(100, { count: 1000 }) }).permissions;
  const permissions = [paying, { ...paying, operation: "transfers.internal" }];
  const bot = await rig.agent("bot", rig.terms({}, { permissions }));

  async function counts() {
    const rows = await rig.gateway.store.db.intent.groupBy({ by: ["status"], _count: true });
    return Object.fromEntries(rows.map(({ status, _count }) => [status, _count]));
  }

  return {
    ...rig,
    bot,
    received,
    answer,
    counts,
    reaches: (expected) => eventually(async () => expect(await counts()).toEqual(expected)),
    payMany: (count, through = rig.gateway) =>
      Promise.all(Array.from({ length: count }, () => bot.via(through).pay("1.00 EUR"))),
  };
}
