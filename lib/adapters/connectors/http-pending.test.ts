import { describe, expect, test } from "vitest";
import { openReplica } from "../../engine/testing/slow-bank";
import { expectVerified } from "../../testing/verified";
import { openProvider } from "./testing/provider";

const state = (...names) => [{ status: 200, where: { state: names } }];
const lookup = { path: "/pay/${result.id}", executed: state("paid"), failed: state("rejected") };
const HTTP = { pending: [202], lookup };

const typesOf = async ({ gateway }, id) =>
  (await gateway.store.db.entry.findMany({ where: { leaf: { contains: id } }, orderBy: { index: "asc" } }))
    .map(({ leaf }) => JSON.parse(leaf))
    .map(({ type, outcome }) => `${type} ${outcome.status}`);

/** A provider that accepts a payment as `tx 1`, and whose look-up gives each of `answers`, the last for good. */
const accepting = (answers, http = HTTP) =>
  openProvider(http, ({ method }) =>
    method === "POST" ? [202, { id: "tx 1" }] : answers.length > 1 ? answers.shift() : answers[0],
  );

describe("a pending answer", () => {
  test.each([
    ["paid", "executed", "accepted", [[404], undefined, [200, { state: "open" }]]],
    ["rejected", "failed", "rejected", []],
  ])(
    "that ends as %s never passes through unknown, whatever its look-up meets",
    async (last, status, settlement, before) => {
      const rig = await accepting([...before, [200, { state: last }]]);
      const id = await rig.pay();
      expect(await rig.row(id)).toMatchObject({
        status: "executing",
        settlement: "submitted",
        result: '{"id":"tx 1"}',
      });
      await rig.until(async () => expect(await rig.row(id)).toMatchObject({ status, settlement }), 5000);
      expect(await typesOf(rig, id)).toEqual([
        "intent.decided authorized",
        "token.spent executing",
        "intent.accepted executing",
        `intent.settled ${status}`,
      ]);
      expect([rig.posts().length, rig.requests.at(-1).url]).toEqual([1, "/pay/tx%201"]);
      await expectVerified(rig.gateway);
    },
  );
});

test("another process follows it up, from the id in the log, even under a freeze", async () => {
  const rig = await accepting([[200, { state: "paid" }]]);
  const id = await rig.pay();
  await rig.cast.change({ kind: "freeze.set", scope: { of: "realm" }, reason: "A drill" }, [], ["ada"]);
  rig.gateway.sending.isStopping = true;
  await openReplica(rig);
  await rig.until(async () => expect((await rig.row(id)).status).toBe("executed"));
  expect(rig.posts()).toHaveLength(1);
});

test("it becomes unknown, with the match that failed, once no look-up has found it for a day", async () => {
  const rig = await accepting([[200, { state: "open" }]]);
  const id = await rig.pay();
  rig.clock.now += 86_400_000;
  await rig.until(async () => expect((await rig.row(id)).status).toBe("unknown"));
  expect((await rig.row(id)).message).toContain('executed needs state = "paid", which is another string');
});

test("a state that the look-up does not list is unknown at once, until it is pending again", async () => {
  const answers = [[200, { state: "frozen" }]];
  const rig = await accepting(answers, { ...HTTP, lookup: { ...lookup, pending: state("open") } });
  const id = await rig.pay();
  await rig.until(async () => expect((await rig.row(id)).status).toBe("unknown"));
  answers[0] = [200, { state: "open" }];
  await rig.until(async () => expect((await rig.row(id)).status).toBe("executing"), 5000);
});

test.each([[{}], [{ id: "../refunds" }]])("without a usable id, as in %j, it is unknown", async (body) => {
  const rig = await openProvider(HTTP, () => [202, body]);
  expect(await rig.row(await rig.pay())).toMatchObject({
    status: "unknown",
    message: expect.stringContaining("gives no usable result.id"),
  });
});

test("a lost answer's look-up says which match failed, and ${intent.id} in a where is the intent's", async () => {
  let ref = "another";
  const executed = [{ status: 200, where: { ref: "${intent.id}" } }];
  const rig = await openProvider({ lookup: { path: "/latest", executed } }, ({ method }) =>
    method === "GET" ? [200, { ref }] : undefined,
  );
  const id = await rig.pay();
  await rig.until(async () =>
    expect((await rig.row(id)).message).toContain("The look-up: HTTP 200 did not match"),
  );
  expect(await rig.row(id)).toMatchObject({ status: "unknown", result: null });
  ref = id;
  await rig.until(async () => expect((await rig.row(id)).status).toBe("executed"), 5000);
  await expectVerified(rig.gateway);
});

test("a where that names no placeholder of the operation is refused", async () => {
  const executed = [{ status: 200, where: { ref: "${intent.ID}" } }];
  await expect(openProvider({ executed }, () => [200])).rejects.toThrow("There is no ${intent.ID} here");
});
