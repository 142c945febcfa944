import { expect, test } from "vitest";
import { MAX_ATTEMPTS, newsIn } from "../../engine/dispatch/news-in";
import { keepPace } from "../../engine/dispatch/pace";
import { openReplica } from "../../engine/testing/slow-bank";
import { orThrow } from "../../kernel/refusal";
import { describeDatabases } from "../../testing/databases";
import { expectVerified } from "../../testing/verified";
import { openProvider } from "./testing/provider";

const HTTP = { retry: [429, 503] };
const THROTTLED = [429, {}, { "retry-after": "120" }];
const REALM = { of: "realm" };

/** A provider that throttles the first request, and performs the rest. */
function throttlingOnce(options) {
  let calls = 0;
  return openProvider(HTTP, () => (calls++ === 0 ? THROTTLED : [201]), options);
}

const reaches = (rig, id, status, stepMs = 10_000) =>
  rig.until(async () => expect((await rig.row(id)).status).toBe(status), stepMs);

test("a throttled payment is sent again after Retry-After, under the same key and approval", async () => {
  const times = [];
  const rig = await openProvider(HTTP, () => (times.push(rig.clock.now) === 1 ? THROTTLED : [201]));
  const { id } = await rig.bot.pay("500.00 EUR");
  orThrow(await rig.cast.vote("cleo", id));
  await rig.until(
    async () => expect(await rig.row(id)).toMatchObject({ status: "authorized", code: "retrying" }),
    0,
  );
  await reaches(rig, id, "executed", 5000);
  expect(times[1] - times[0]).toBeGreaterThanOrEqual(120_000);
  expect(rig.posts().map(({ headers }) => headers["idempotency-key"])).toEqual([id, id]);
  expect((await rig.row(id)).code).toBe("approved");
  const [{ meters }] = rig.gateway.peek().grants.values();
  expect([...meters.values()]).toMatchObject([
    { reserved: { count: 0 }, spent: { count: 1, minor: 50_000n } },
  ]);
  await expectVerified(rig.gateway);
});

test("between attempts one person can stop it, and its limits come back", async () => {
  const rig = await throttlingOnce();
  const id = await rig.pay();
  expect(orThrow(await rig.cast.stop("ada", { intents: [id] }))).toMatchObject({
    intents: 1,
    inFlight: 0,
  });
  expect(await rig.row(id)).toMatchObject({ status: "cancelled", code: "stopped" });
  const [{ meters }] = rig.gateway.peek().grants.values();
  for (const meter of meters.values())
    expect(meter).toMatchObject({ reserved: { count: 0 }, spent: { count: 0 } });
  await expectVerified(rig.gateway);
});

test("a suspension while an attempt is in flight ends it when that is throttled, though the agent is reinstated", async () => {
  const rig = await openProvider(HTTP, async () => {
    orThrow(await rig.cast.change({ kind: "agent.suspend", id: "bot", reason: "A drill" }, [], ["ada"]));
    orThrow(await rig.cast.change({ kind: "agent.reinstate", id: "bot" }));
    return THROTTLED;
  });
  const id = await rig.pay();
  await rig.advance(200_000);
  expect(await rig.row(id)).toMatchObject({ status: "cancelled", code: "agent_suspended" });
  expect(rig.posts()).toHaveLength(1);
});

test("a freeze pauses it, and lifting the freeze must list it", async () => {
  const rig = await throttlingOnce();
  const id = await rig.pay();
  orThrow(await rig.cast.change({ kind: "freeze.set", scope: REALM, reason: "A drill" }, [], ["ada"]));
  await rig.advance(200_000);
  const lift = (releases) => rig.cast.change({ kind: "freeze.lift", scope: REALM, releases });
  expect([(await lift([])).code, rig.posts().length]).toEqual(["release_changed", 1]);
  orThrow(await lift([id]));
  await reaches(rig, id, "executed");
});

test("a 503 is sent again only if it comes with Retry-After", async () => {
  const answers = [[503], [503, {}, { "retry-after": "1" }]];
  const rig = await openProvider(HTTP, () => answers.shift());
  expect(await rig.row(await rig.pay())).toMatchObject({
    status: "unknown",
    message: expect.stringContaining("without Retry-After"),
  });
  expect((await rig.row(await rig.pay())).code).toBe("retrying");
});

describeDatabases("retries", (dialect) => {
  test("a process that starts later sends what an earlier one was told to retry", async () => {
    const rig = await throttlingOnce({ dialect });
    const id = await rig.pay();
    rig.gateway.sending.isStopping = true;
    await openReplica(rig);
    await reaches(rig, id, "executed");
    expect(rig.posts()).toHaveLength(2);
  });

  test("two replicas pay a throttled backlog exactly once each, and leave nothing unknown", async () => {
    const paid = [];
    let [second, room] = [0, 0];
    const rig = await openProvider(
      HTTP,
      ({ headers }) => {
        if (rig.clock.now !== second) [second, room] = [rig.clock.now, 15];
        return room-- > 0 ? [201, { number: paid.push(headers["idempotency-key"]) }] : [429];
      },
      { dialect },
    );
    const replica = await openReplica(rig);
    const proposed = await Promise.all(
      Array.from({ length: 60 }, (_, n) => rig.bot.via(n % 2 ? replica : rig.gateway).pay("1.00 EUR")),
    );
    await rig.until(async () =>
      expect(await rig.gateway.store.db.intent.count({ where: { status: "executed" } })).toBe(60),
    );
    expect(paid.toSorted()).toEqual(proposed.map(({ id }) => id).toSorted());
    expect(rig.posts().length).toBeGreaterThan(60);
    await expectVerified(rig.gateway);
  });
});

test("pauses double up to five minutes, and the last attempt fails", () => {
  const after = (attempts) =>
    newsIn({ status: "retry", code: "http_429", afterMs: 0 }, { deferred: { attempts } }, {}, 0);
  expect([0, 1, 5, 9, MAX_ATTEMPTS - 2].map((attempts) => after(attempts).waitSeconds)).toEqual([
    1, 2, 32, 300, 300,
  ]);
  expect(after(MAX_ATTEMPTS - 1)).toEqual({ status: "failed", code: "retries_exhausted" });
});

test("behind a rate limit, orders go one at a time and look-ups get one call a round", async () => {
  const pace = keepPace(32);
  pace.slowDown(0, 5000);
  expect([pace.maySend(4999), pace.mayAsk(4999, false), pace.maySend(5000)]).toEqual([false, false, true]);
  await pace.during("send", async () => {
    expect(pace.maySend(5000)).toBe(false);
    pace.speedUp();
    expect(pace.maySend(5000)).toBe(true);
  });
  await pace.during("ask", async () => undefined);
  expect([pace.mayAsk(5000, true), pace.mayAsk(5000, false)]).toEqual([false, true]);
  pace.newRound();
  expect(pace.mayAsk(5000, true)).toBe(true);
});
