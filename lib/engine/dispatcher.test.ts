import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pipeline } from "node:stream";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { sandboxBank } from "../adapters/connectors/sandbox-bank";
import { proposeBatchAs, voteOnBatchAs } from "../demo/batches";
import { payment } from "../demo/scripted-agent";
import { addAccount, sampleAccount } from "../demo/set-up";
import { orThrow } from "../kernel/refusal";
import { describeDatabases } from "../testing/databases";
import { failingAt, withOutages } from "../testing/faults";
import { limit, openRig, PERMIT_ALL } from "../testing/rig";
import { expectVerified } from "../testing/verified";
import { eventually, openReplica, openSlowBank } from "./testing/slow-bank";

test("a connector that drops the line is never sent the order again, and keeps the limit until it is looked up", async () => {
  const execute = vi.fn().mockRejectedValue(new Error("connection reset"));
  const lookUp = vi.fn().mockResolvedValue({ status: "unknown" });
  const rig = await openRig({ connectors: { sandbox: { deduplicates: false, execute, lookUp } } });
  const bot = await rig.agent("bot", rig.terms({ unattended: limit(100, { count: 1 }) }));
  const { id, status } = await bot.pay("100.00 EUR");
  expect(status).toBe("unknown");
  rig.clock.now += 5000;
  await vi.waitFor(() => expect(lookUp).toHaveBeenCalled(), { timeout: 20_000 });
  expect((await bot.pay("1.00 EUR")).status).toBe("held");

  lookUp.mockResolvedValue({ status: "executed" });
  rig.clock.now += 60_000;
  await vi.waitFor(async () => expect((await rig.settled(id)).status).toBe("executed"), { timeout: 20_000 });
  expect(execute).toHaveBeenCalledTimes(1);
});

test("an action that was edited in the database while it was held is not sent", async () => {
  const rig = await openRig();
  const { id } = await (await rig.agent()).pay("500.00 EUR");
  await rig.gateway.store.write(({ db }) =>
    db.$executeRawUnsafe(`UPDATE "Entry" SET "attachments" = REPLACE("attachments", '500.00', '999.00')`),
  );
  await rig.cast.vote("cleo", id);
  expect(await rig.settled(id)).toMatchObject({ status: "failed", codes: ["order_damaged"] });
  expect(await rig.balance()).toBe(100_000_000n);
});

const FREEZE = { kind: "freeze.set", scope: { of: "realm" } };
const UNFREEZE = { kind: "freeze.lift", scope: { of: "realm" } };
const FORBID_HITS = `@id("hits") forbid (principal, action, resource) when { context has payee && context.payee.screening == "hit" };`;
const expectEachOnce = (received, count) =>
  expect([received.length, new Set(received).size]).toEqual([count, count]);

describe("behind a slow bank", () => {
  test("500 payments wait unspent, stay through a freeze, and go once when it is lifted", async () => {
    const rig = await openSlowBank();
    await rig.payMany(500);
    await rig.reaches({ executing: 32, authorized: 468 });
    orThrow(await rig.cast.change(FREEZE));
    rig.answer();
    await rig.reaches({ executed: 32, authorized: 468 });
    await rig.gateway.close();
    expectEachOnce(rig.received, 32);

    const restarted = await openReplica(rig);
    orThrow(await rig.cast.change(UNFREEZE));
    await rig.reaches({ executed: 500 });
    expectEachOnce(rig.received, 500);
    await expectVerified(restarted);
  });

  test("a payment does not wait for its connector behind the lines of a batch", async () => {
    const rig = await openSlowBank();
    const lines = Array.from({ length: 200 }, (_unused, at) =>
      payment("main", "acme", "0.10 EUR", `L-${at}`),
    );
    const batch = orThrow(await proposeBatchAs(rig.gateway, rig.bot, lines));
    orThrow(await voteOnBatchAs(rig.cast, "cleo", batch.id));
    await rig.reaches({ executing: 32, authorized: 168 });
    const { id } = await rig.bot.pay("1.00 EUR");
    rig.answer();
    await rig.reaches({ executed: 201 });
    expect(rig.received.indexOf(id)).toBeLessThan(100);
    expectEachOnce(rig.received, 201);
  });

  test.each([
    ["a revocation", ({ grant }) => ({ kind: "grant.revoke", grant })],
    ["a suspension", () => ({ kind: "agent.suspend", id: "bot" })],
  ])("%s ends all but the calls in flight", async (_name, changeFor) => {
    const rig = await openSlowBank();
    await rig.payMany(40);
    orThrow(await rig.cast.change(changeFor(rig.bot)));
    rig.answer();
    await rig.reaches({ executed: 32, cancelled: 8 });
    expectEachOnce(rig.received, 32);
  });

  test("another connector is not held up, and its spend shares the commit that decides", async () => {
    const rig = await openSlowBank();
    await addAccount(rig.cast, "other", { name: "Other", account: sampleAccount(9) }, "1.00 EUR");
    await rig.payMany(40);
    const commits = [];
    rig.gateway.onCommit((logged) => commits.push(logged.map(({ entry }) => entry.type)));
    const params = { from: "main", to: "other", amount: "1.00 EUR", reference: "Sweep" };
    const { id } = await rig.bot.propose({ operation: "transfers.internal", params });
    expect((await rig.settled(id)).status).toBe("executed");
    expect(commits).toEqual([["intent.decided", "token.spent"], ["intent.settled"]]);
  });

  test("a stop in the very commit of a spend keeps the order from the bank", async () => {
    const rig = await openSlowBank();
    const { gateway } = rig;
    const submit = vi.spyOn(gateway, "submit").mockResolvedValue({ refused: "conflict", code: "held_back" });
    await rig.bot.pay("1.00 EUR");
    await rig.cast.change(FREEZE);
    const submissions = submit.mock.calls.map(([submission]) => submission);
    submit.mockRestore();
    const [{ entry }] = await Promise.all(submissions.map(gateway.submit));
    expect(await rig.settled(entry.intent)).toMatchObject({ status: "failed", codes: ["realm_frozen"] });
    expect(rig.received).toEqual([]);
  });

  test("SIGTERM starts nothing, lets calls in flight finish, and leaves the rest to the next start", async () => {
    const rig = await openSlowBank({ services: [] });
    await rig.payMany(50);
    const command = [
      join(import.meta.dirname, "../../dist/procura.js"),
      "start",
      "--port",
      "0",
      "--data",
      rig.folder,
    ];
    const server = spawn(process.execPath, command, { env: { ...process.env, DATABASE_URL: "" } });
    onTestFinished(() => void server.kill("SIGKILL"));
    const [ready] = await once(createInterface(server.stdout), "line");
    await eventually(() => expect(rig.received).toHaveLength(32));
    const exited = once(server, "exit");
    server.kill("SIGTERM");
    await eventually(() => expect(fetch(`${ready.split(" ")[1]}/healthz`)).rejects.toThrow());
    rig.answer();
    expect(await exited).toEqual([0, null]);
    expect(await rig.counts()).toEqual({ executed: 32, authorized: 18 });

    await openReplica(rig);
    await rig.reaches({ executed: 50 });
    expectEachOnce(rig.received, 50);
  });
});

describeDatabases("dispatching", (dialect) => {
  test("a gateway with no dispatcher spends nothing, and two replicas send its payments once", async () => {
    const rig = await openSlowBank({ dialect, services: [] });
    await rig.payMany(80);
    expect(await rig.counts()).toEqual({ authorized: 80 });
    await Promise.all([openReplica(rig), openReplica(rig)]);
    await rig.reaches({ executing: 64, authorized: 16 });
    rig.answer();
    await rig.reaches({ executed: 80 });
    expectEachOnce(rig.received, 80);
  });

  test("while the database is out nothing is sent, and every answer is kept", async () => {
    const rig = await openSlowBank({ dialect, services: [] });
    const outage = {};
    const gateway = await openReplica(rig, withOutages(outage));
    await rig.payMany(40, gateway);
    outage.isOut = true;
    const submit = vi.spyOn(gateway, "submit");
    rig.answer();
    await eventually(() => expect(submit.mock.calls.length).toBeGreaterThan(32 * 6));
    expectEachOnce(rig.received, 32);
    outage.isOut = false;
    await rig.reaches({ executed: 40 });
    expectEachOnce(rig.received, 40);
    await gateway.close();
    expect(readdirSync(join(rig.folder, "answers", "main"))).toEqual([]);
  });

  test("answers outlast a process that stops while the database is out", async () => {
    const rig = await openSlowBank({ dialect, services: [] });
    const outage = {};
    const gateway = await openReplica(rig, withOutages(outage));
    await rig.payMany(3, gateway);
    outage.isOut = true;
    rig.answer();
    await gateway.close();
    expect(await rig.counts()).toEqual({ executing: 3 });
    await openReplica(rig);
    await rig.reaches({ executed: 3 });
    expectEachOnce(rig.received, 3);
  });

  test("a spend that was committed but reported failed is sent by the process that made it", async () => {
    const rig = await openSlowBank({ dialect, services: [] });
    const fault = { nth: 0 };
    const [gateway] = [await openReplica(rig, failingAt(fault)), await openReplica(rig)];
    rig.answer();
    fault.nth = 1;
    expect(await rig.payMany(1, gateway)).toMatchObject([{ code: "commit_failed" }]);
    await rig.reaches({ executed: 1 });
    expectEachOnce(rig.received, 1);
  });

  test.each([
    ["never had it", false, "failed", 0n],
    ["booked it", true, "executed", 100n],
  ])("under a freeze, a retry only finds out that the bank %s", async (_name, books, status, paid) => {
    const sandbox = {};
    const rig = await openRig({ dialect, connectors: { sandbox } });
    const bank = sandboxBank(rig.gateway.store, rig.gateway.id);
    const execute = vi.fn(async (order) => {
      if (books) await bank.execute(order);
      throw new Error("connection reset");
    });
    Object.assign(sandbox, bank, { execute });
    const { id } = await (await rig.agent()).pay("1.00 EUR");
    expect((await rig.settled(id)).status).toBe("unknown");
    orThrow(await rig.cast.change(FREEZE));
    rig.clock.now += 5000;
    await eventually(async () => expect((await rig.settled(id)).status).toBe(status));
    expect(execute).toHaveBeenCalledTimes(1);
    // Not even a call that was slow on its way can book it now.
    expect((await bank.execute(execute.mock.calls[0][0])).status).toBe(status);
    expect(await rig.balance()).toBe(100_000_000n - paid);
  });
});

test.skipIf(!process.env.TEST_DATABASE_URL)(
  "no answer is lost while PostgreSQL drops every connection",
  async () => {
    const rig = await openSlowBank({ dialect: "postgresql", services: [] });
    const url = new URL(rig.database);
    const target = { host: url.hostname, port: Number(url.port) };
    const sockets = new Set();
    let isOut = false;
    const relay = createServer((near) => {
      if (isOut) return near.destroy();
      sockets.add(near);
      pipeline(near, connect(target), near, () => sockets.delete(near));
    });
    await once(relay.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void relay.close());
    url.host = `127.0.0.1:${relay.address().port}`;
    const gateway = await openReplica({ ...rig, database: url.href });

    await rig.payMany(40, gateway);
    await eventually(() => expect(rig.received).toHaveLength(32));
    isOut = true;
    for (const socket of sockets) socket.destroy();
    const submit = vi.spyOn(gateway, "submit");
    rig.answer();
    await eventually(() => expect(submit.mock.calls.length).toBeGreaterThan(32 * 6));
    expectEachOnce(rig.received, 32);
    isOut = false;
    await rig.reaches({ executed: 40 });
    expectEachOnce(rig.received, 40);
    const results = await rig.gateway.store.db.intent.findMany({ select: { result: true } });
    expect(results.filter(({ result }) => !result)).toEqual([]);
  },
);

describe("an intent that waited for a freeze to be lifted", () => {
  async function withFrozenPayment() {
    const sandbox = {
      deduplicates: false,
      execute: vi.fn(async () => ({ status: "executed" })),
      checkPayee: vi.fn(async () => ({ nameCheck: "match", screening: "clear" })),
    };
    const rig = await openRig({ services: [], connectors: { sandbox } });
    const { id } = await (await rig.agent()).pay("1.00 EUR");
    orThrow(await rig.cast.change(FREEZE));
    await openReplica(rig);
    const statusOf = async () => (await rig.settled(id)).status;
    const becomes = (status) => eventually(async () => expect(await statusOf()).toBe(status));
    return { ...rig, ...sandbox, statusOf, becomes };
  }

  test("goes on a new token, once its payee can be checked afresh", async () => {
    const rig = await withFrozenPayment();
    await rig.advance(3_600_000);
    rig.checkPayee.mockClear().mockRejectedValueOnce(new Error("down"));
    orThrow(await rig.cast.change(UNFREEZE));
    await rig.becomes("executed");
    expect([rig.checkPayee.mock.calls.length, rig.execute.mock.calls.length]).toEqual([2, 1]);
    await expectVerified(rig.gateway);
  });

  test("does not go if its payee's checks now say something worse", async () => {
    const rig = await withFrozenPayment();
    await rig.publish(`${PERMIT_ALL} ${FORBID_HITS}`);
    await rig.advance(3_600_000);
    rig.checkPayee.mockResolvedValue({ nameCheck: "match", screening: "hit" });
    orThrow(await rig.cast.change(UNFREEZE));
    await rig.becomes("denied");
    expect(rig.execute).not.toHaveBeenCalled();
  });

  test("is decided again under a policy that came meanwhile", async () => {
    const rig = await withFrozenPayment();
    await rig.publish('@id("none") forbid (principal, action, resource);');
    orThrow(await rig.cast.change(UNFREEZE));
    await rig.becomes("denied");
    expect(rig.execute).not.toHaveBeenCalled();
  });
});
