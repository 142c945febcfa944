import { expect, test } from "vitest";
import { orThrow } from "../../kernel/refusal";
import { limit, openRig } from "../../testing/rig";
import { expectVerified } from "../../testing/verified";
import { listResolved, listUnknown } from "./unknown-outcomes";

async function withUnknown(count) {
  const sandbox = { deduplicates: false, callsAtOnce: count, execute: async () => ({ status: "unknown" }) };
  const rig = await openRig({ connectors: { sandbox } });
  const bot = await rig.agent("bot", rig.terms({ unattended: limit(100, { count }) }));
  const paid = await Promise.all(Array.from({ length: count }, () => bot.pay("1.00 EUR")));
  for (const { id } of paid) await rig.settled(id);
  const listed = async (cursor) => orThrow(await listUnknown(rig.gateway, rig.cast.caller("finn"), cursor));
  const resolve = (intents, signers) =>
    rig.cast.change({ kind: "outcomes.resolve", intents, status: "failed", evidence: "Case 7" }, [], signers);
  return { ...rig, bot, ids: paid.map(({ id }) => id), listed, resolve };
}

test("two admins resolve a whole page of unknown outcomes in one change, which gives the limits back", async () => {
  const rig = await withUnknown(501);
  const { items, next } = await rig.listed();
  const page = items.map(({ intent }) => intent);
  const rest = (await rig.listed(next)).items;
  expect([page.length, rest]).toMatchObject([500, [{ title: "Acme Example GmbH", amount: "1.00 EUR" }]]);
  expect((await rig.resolve(rig.ids)).message).toContain("at most 500");

  orThrow(await rig.resolve(page, ["ada"]));
  expect((await rig.bot.pay("1.00 EUR")).status).toBe("held");
  orThrow(await rig.resolve(page, ["ben"]));
  expect(await rig.listed()).toEqual({ items: rest, next: null });
  expect(await rig.settled(page[0])).toMatchObject({ status: "failed", codes: ["resolved_by_admins"] });
  expect(await listResolved(rig.gateway, rig.cast.caller("ben"), page)).toEqual(items);
  expect((await rig.bot.pay("1.00 EUR")).status).not.toBe("held");
  await expectVerified(rig.gateway);
});

test("none is resolved if the bank confirms one of them between the two signatures", async () => {
  const { ids, gateway, resolve, listed } = await withUnknown(3);
  expect((await resolve([ids[0], ids[0]])).message).toContain("twice");
  orThrow(await resolve(ids, ["ada"]));
  orThrow(await gateway.submit({ command: { kind: "intent.settle", intent: ids[1], status: "executed" } }));
  expect(await resolve(ids, ["ben"])).toMatchObject({
    code: "not_unknown",
    message: expect.stringContaining(ids[1]),
  });
  expect((await listed()).items).toHaveLength(2);
});
