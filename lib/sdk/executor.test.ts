import { randomUUID } from "node:crypto";
import { describe, expect, test, vi } from "vitest";
import { createApi } from "../doors/api/api";
import { deliveryOf } from "../engine/outside-dispatcher";
import { orThrow } from "../kernel/refusal";
import { SETTLE_TYPE, SPEND_TYPE } from "../kernel/tokens/executor-request";
import { failingAt } from "../testing/faults";
import { expectVerified } from "../testing/verified";
import { Agent } from "./agent";
import { createExecutor } from "./executor";
import { generateKey, publicKeyOf, signingAs } from "./keys";
import { codesOf, deadAddress, openServedRig, pay, relayTo, serveLocally } from "./testing/served";

/** A realm whose payments go to the executor `bank`. Nothing is delivered: each test carries the tokens itself. */
async function withExecutor() {
  const rig = await openServedRig({ services: [] });
  const key = await generateKey();
  await rig.route({ type: "executor", id: "bank", url: await deadAddress(), key: publicKeyOf(key) });
  const { agent, file } = await rig.enrol();
  const paid = [];
  const options = { url: rig.url, aud: rig.aud, id: "bank", key, onError: () => undefined };
  const perform = async (order) => ({ status: "executed", result: { number: paid.push(order) } });
  return {
    ...rig,
    agent,
    file,
    paid,
    executor: (more) => createExecutor({ ...options, perform, ...more }),
    async mint(by = agent, action = pay("80.00 EUR", randomUUID())) {
      const before = new Set(rig.gateway.peek().intents.keys());
      by.propose(action).catch(() => undefined);
      const intent = await vi.waitUntil(
        () => rig.gateway.read(({ intents }) => [...intents].find(([id]) => !before.has(id))?.[1]),
        { timeout: 30_000, interval: 5 },
      );
      return { id: intent.proposal.id, delivery: await deliveryOf(rig.gateway, intent) };
    },
    async post(path, typ, claims, signer = options) {
      const body = await signingAs(signer.id, rig.aud, signer.key)(typ, { jti: randomUUID(), ...claims });
      const response = await fetch(`${rig.url}/api/v1/tokens/${path}`, { method: "POST", body });
      return [response.status, (await response.json()).code];
    },
  };
}

describe("an outside executor", () => {
  test("performs once, though ten of its processes are given the token", async () => {
    const rig = await withExecutor();
    const { id, delivery } = await rig.mint();
    await Promise.all(Array.from({ length: 10 }, () => rig.executor().receive(delivery)));
    expect(rig.paid).toMatchObject([
      { id, action: { params: { amount: "80.00 EUR" } }, payee: { name: "Acme Example GmbH" } },
    ]);
    expect(await rig.agent.intent(id)).toMatchObject({ status: "executed", result: { number: 1 } });
    await expectVerified(rig.gateway);
  });

  test.each([
    ["rejected", "outside_rejected", "The connector answered rejected"],
    ["resolved_by_admins", "outside_resolved_by_admins", "The connector answered resolved_by_admins"],
    ["card_expired", "card_expired", "The connector answered card_expired"],
    ["insufficient_funds", "insufficient_funds", "The account has insufficient funds"],
  ])("gives the code %s, which the agent reads as %s", async (given, code, message) => {
    const rig = await withExecutor();
    const { id, delivery } = await rig.mint();
    await rig.executor({ perform: () => ({ status: "failed", code: given }) }).receive(delivery);
    expect((await rig.agent.intent(id)).reasons).toEqual([{ code, message }]);
  });

  test("reads a delivery of 256 KB and no more", async () => {
    const rig = await withExecutor();
    const { id, delivery } = await rig.mint();
    const onError = vi.fn();
    const url = await serveLocally(rig.executor({ onError }).listener);
    const deliver = (bytes) => fetch(url, { method: "POST", body: JSON.stringify(delivery).padEnd(bytes) });
    expect((await deliver(256 * 1024 + 1)).status).toBe(400);
    expect(onError.mock.calls).toMatchObject([
      [{ code: "bad_token", message: expect.stringContaining("256 KB") }],
    ]);
    expect((await deliver(256 * 1024)).status).toBe(204);
    expect(rig.paid).toMatchObject([{ id }]);
  });

  test("refuses a delivery whose token, action or payee was altered", async () => {
    const rig = await withExecutor();
    const [{ id, delivery }, other] = [await rig.mint(), await rig.mint()];
    const altered = [
      { ...delivery, action: delivery.action.replace("80.00", "80.01") },
      { ...delivery, payee: delivery.payee.replace("Acme", "Acne") },
      { ...delivery, payee: undefined },
      { ...delivery, token: other.delivery.token },
      { ...delivery, token: delivery.token.replace(/[^.]+$/, other.delivery.token.split(".")[2]) },
      {},
    ];
    for (const one of altered)
      await expect(rig.executor().receive(one)).rejects.toMatchObject({ code: "bad_token" });
    expect(rig.paid).toEqual([]);
    expect((await rig.agent.intent(id)).status).toBe("authorized");
  });

  test("is the only one who can use its token", async () => {
    const rig = await withExecutor();
    const rival = { id: "rival", key: await generateKey() };
    const connector = {
      type: "executor",
      id: "rival",
      url: await deadAddress(),
      key: publicKeyOf(rival.key),
    };
    orThrow(await rig.cast.change({ kind: "connector.set", connector }));
    const { id, delivery } = await rig.mint();
    const { token } = delivery;

    expect(await rig.post("spend", SPEND_TYPE, { token }, { ...rival, id: "bank" })).toEqual([
      401,
      "bad_signature",
    ]);
    expect(await rig.post("spend", SPEND_TYPE, { token }, { id: "bot", key: rig.file.key })).toEqual([
      401,
      "bad_signature",
    ]);
    expect(await rig.post("spend", SPEND_TYPE, { token }, rival)).toEqual([403, "wrong_executor"]);
    const unsigned = { kind: "token.spend", intent: id, executor: "bank", signature: token.split(".")[2] };
    expect(await rig.gateway.submit({ command: unsigned })).toMatchObject({ code: "malformed_jws" });

    const failed = { intent: id, status: "failed" };
    expect(await rig.post("settle", SETTLE_TYPE, failed)).toEqual([409, "not_executing"]);
    expect(await rig.post("spend", SPEND_TYPE, { token })).toEqual([200, undefined]);
    expect(await rig.post("spend", SPEND_TYPE, { token })).toEqual([409, "token_not_spendable"]);
    expect(await rig.post("settle", SETTLE_TYPE, failed, rival)).toEqual([409, "not_executing"]);
  });

  test("cannot spend a grandchild's token once the parent grant is revoked", async () => {
    const rig = await withExecutor();
    const child = new Agent(await rig.agent.attenuate({ name: "child", terms: { depth: 1 } }));
    const grandchild = new Agent(await child.attenuate({ name: "grandchild" }));
    const { id, delivery } = await rig.mint(grandchild);
    orThrow(await rig.cast.change({ kind: "grant.revoke", grant: rig.file.grant }));

    expect((await rig.post("spend", SPEND_TYPE, delivery))[0]).toBe(409);
    await rig.executor().receive(delivery);
    expect(rig.paid).toEqual([]);
    const intent = await grandchild.intent(id);
    expect([intent.status, ...codesOf(intent)]).toEqual(["cancelled", "grant_revoked"]);
    await expectVerified(rig.gateway);
  });

  test("cannot spend a token that was withdrawn or has expired", async () => {
    const rig = await withExecutor();
    const [withdrawn, late] = [await rig.mint(), await rig.mint()];
    await rig.agent.cancel(withdrawn.id);
    await rig.executor().receive(withdrawn.delivery);
    rig.clock.now += 60_000;
    expect(await rig.post("spend", SPEND_TYPE, late.delivery)).toEqual([409, "token_expired"]);
    expect(rig.paid).toEqual([]);
  });

  test("still performs when the answers to its spend and its settlement are lost", async () => {
    const rig = await withExecutor();
    const seen = new Set();
    const url = await relayTo(
      () => rig.url,
      (path) => !seen.has(path) && seen.add(path) && "answer",
    );
    const { id, delivery } = await rig.mint();
    await rig.executor({ url }).receive(delivery);
    expect(rig.paid).toHaveLength(1);
    expect((await rig.agent.intent(id)).status).toBe("executed");
  });

  test("performs once when the write of its spend or its settlement is lost, or committed but reported failed", async () => {
    const rig = await withExecutor();
    const fault = { kind: "", nth: 0 };
    const faulty = await rig.open(failingAt(fault));
    const url = await serveLocally(createApi([faulty], faulty.log, Infinity).handle);
    for (const kind of ["lost", "reported failed"]) {
      for (const nth of [1, 2]) {
        const { id, delivery } = await rig.mint();
        await faulty.read(() => undefined);
        Object.assign(fault, { kind, nth });
        await rig.executor({ url }).receive(delivery);
        expect(fault.nth).toBeLessThanOrEqual(0);
        expect(rig.paid.splice(0).map((order) => order.id)).toEqual([id]);
        expect((await rig.settled(id)).status).toBe("executed");
      }
    }
    await expectVerified(rig.gateway);
  });

  test.each([
    [
      "its spend has been logged as unknown",
      ({ gateway }, intent) =>
        gateway.submit({ command: { kind: "intent.settle", intent, status: "unknown" } }),
    ],
    ["the realm has been frozen", ({ cast }) => cast.change({ kind: "freeze.set", scope: { of: "realm" } })],
  ])("does not begin once %s", async (_name, intervene) => {
    const rig = await withExecutor();
    const { id, delivery } = await rig.mint();
    let spends = 0;
    const url = await relayTo(
      () => rig.url,
      async (path) => {
        if (!path.endsWith("spend")) return;
        if (++spends === 1) return "answer";
        if (spends === 2) await intervene(rig, id);
      },
    );
    await rig.executor({ url }).receive(delivery);
    expect(rig.paid).toEqual([]);
    const intent = await rig.agent.intent(id);
    expect([intent.status, ...codesOf(intent)]).toEqual(["failed", "not_performed"]);
  });

  test("reports a throw as unknown, and an outcome that it could not report at the next delivery", async () => {
    const rig = await withExecutor();
    const [thrown, unheard] = [await rig.mint(), await rig.mint()];
    await rig.executor({ perform: () => Promise.reject(new Error("Timed out")) }).receive(thrown.delivery);
    expect((await rig.agent.intent(thrown.id)).status).toBe("unknown");

    let down = true;
    const url = await relayTo(
      () => rig.url,
      (path) => down && path.endsWith("settle") && "request",
    );
    const perform = vi.fn(async () => ({ status: "executed", result: "x".repeat(100_000) }));
    const executor = rig.executor({ url, perform, retrySeconds: 0 });
    await expect(executor.receive(unheard.delivery)).rejects.toMatchObject({ code: "unreachable" });
    down = false;
    await executor.receive(unheard.delivery);
    expect(perform).toHaveBeenCalledOnce();
    expect(await rig.agent.intent(unheard.id)).toMatchObject({
      status: "executed",
      result: { truncated: "The answer was over 40 KB" },
    });
  });

  test("keeps its connector's type while a token is out", async () => {
    const rig = await withExecutor();
    await rig.mint();
    const connector = { type: "sandbox", id: "bank" };
    expect(await rig.cast.change({ kind: "connector.set", connector })).toMatchObject({
      code: "connector_in_use",
    });
  });
});
