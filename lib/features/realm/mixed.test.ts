import { expect, test, vi } from "vitest";
import { seededRandom } from "../../demo/random";
import { addPerson } from "../../demo/set-up";
import { startDispatcher } from "../../engine/dispatcher";
import { orThrow } from "../../kernel/refusal";
import { scopeOfKey } from "../../kernel/stops/freezes";
import { mixedMoves } from "../../testing/mixed-moves";
import { DAY_MS, limit, PERMIT_ALL } from "../../testing/rig";
import { bundleOf } from "../../testing/verified";
import { trustOf } from "../../verify/trust";
import { verifyBundle } from "../../verify/verify";
import { openBankRig } from "../bank/testing/bank-rig";
import { readCosigned } from "../evidence/cosigned";
import { localWitnessing } from "../evidence/local-witness";
import { witnessRound } from "../evidence/witnessing";
import { withPanel } from "../oversight/testing/panel-rig";
import { startRunner } from "../plans/start-runner";
import { queueEntries } from "../queue/queue-entries";
import { staleProjections } from "../upkeep/rebuild";

const MOVES = 250;
// MIXED_SEEDS=100 searches further than the suite has time to.
const SEEDS = Array.from({ length: Number(process.env.MIXED_SEEDS ?? 1) }, (_, seed) => seed);
const [UNATTENDED_A_DAY, MOST_A_DAY] = [200, 1500];

async function openWorld() {
  const world = { status: "executed", screening: "clear", orders: [], paid: [] };
  const bank = {
    async execute(order) {
      const { status } = world;
      world.orders.push(order.id);
      if (status === "executed") world.paid.push(order);
      return { status };
    },
    checkPayee: async () =>
      world.screening
        ? { nameCheck: "match", screening: world.screening }
        : Promise.reject(new Error("down")),
  };
  const rig = await openBankRig({
    connectors: { sandbox: bank },
    services: [startDispatcher, (gateway) => startRunner(gateway, {})],
  });
  const { gateway, cast, bot } = rig;
  // The time of day decides what is dated for when.
  await rig.advance(DAY_MS - (rig.clock.now % DAY_MS));
  const { reviewers } = await withPanel({ ...rig, agent: () => bot });
  await rig.publish(PERMIT_ALL);
  await addPerson(cast, "eva", { name: "Eva Fictive" }, ["approver"], ["approvers"]);
  orThrow(await cast.change({ kind: "escalation.set", group: "approvers" }));
  orThrow(await cast.change({ kind: "witnessing.set", ...localWitnessing(gateway) }));

  const { terms } = gateway.peek().grants.get(bot.grant);
  const limits = limit(1000, { seconds: 86_400, total: MOST_A_DAY });
  const unattended = limit(100, { seconds: 86_400, total: UNATTENDED_A_DAY });
  const permissions = terms.permissions.map((each) =>
    each.accounts ? { ...each, limits, unattended } : each,
  );
  const granted = { ...terms, expires: terms.notBefore + 300 * DAY_MS, permissions };
  orThrow(await cast.change({ kind: "grant.renew", grant: bot.grant, terms: granted }));
  async function thaw() {
    for (const key of [...gateway.peek().freezes.keys()])
      orThrow(await cast.change({ kind: "freeze.lift", scope: scopeOfKey(key) }));
  }
  return { world, rig: { ...rig, reviewers, granted, thaw } };
}

/** Until the executor and the plan runner have nothing under way, so that a seed always plays the same. */
async function rest({ gateway }) {
  const isBusy = ({ intents, plans, freezes }) =>
    [...intents.values()].some(({ status }) => status === "executing") ||
    [...plans.values()].some(
      ({ status, intent }) => status === "running" && !intents.has(intent) && freezes.size === 0,
    );
  await vi.waitUntil(async () => !(await gateway.read(isBusy)), { interval: 2, timeout: 30_000 });
}

/** The queue remembers what it has worked out, by object, so a copy of the state starts afresh. */
function expectQueueFresh(state, time) {
  const rowsIn = (some) =>
    [...some.people.values()].map((person) => queueEntries(some, person, time).map(({ row }) => row()));
  expect(rowsIn(state)).toEqual(rowsIn(structuredClone(state)));
}

/** Holds what the bank paid against the log's own lines, with none of the rules' code. */
function expectAuthorized(paid, entries) {
  const commands = (kind) => entries.filter(({ command }) => command.kind === kind);
  const approved = new Set(
    entries.flatMap(({ command: { decision, subject, batch, plan } }) =>
      decision === "approve" ? (subject?.id ?? batch ?? plan) : [],
    ),
  );
  const proposals = new Map(commands("intent.propose").map(({ command }) => [command.id, command]));
  const spentAt = new Map(commands("token.spend").map(({ intent, time }) => [intent, time]));
  const payments = paid.map(({ id, exposure, record }) => {
    const { source, grant, action } = proposals.get(id);
    const attended = [id, source.batch, source.plan].some((subject) => approved.has(subject));
    const lane = `${grant} ${action.operation}`;
    return { lane, attended, source, record, time: spentAt.get(id), euros: Number(exposure.minor) / 100 };
  });
  const total = (some) => some.reduce((sum, { euros }) => sum + euros, 0);
  for (const { lane, time, attended, euros, source, record } of payments) {
    const day = payments.filter(
      (other) => other.lane === lane && other.time >= time && other.time < time + DAY_MS,
    );
    expect(total(day)).toBeLessThanOrEqual(MOST_A_DAY);
    expect(total(day.filter((other) => !other.attended))).toBeLessThanOrEqual(UNATTENDED_A_DAY);
    expect(attended || (euros <= 100 && source.kind === "envelope")).toBe(true);
    if (record)
      expect(total(payments.filter((other) => other.record?.id === record.id))).toBeLessThanOrEqual(
        parseFloat(record.amount),
      );
  }
}

test.each(SEEDS)(
  "features mixed at random from seed %i leave a sound realm and a valid log",
  async (seed) => {
    const { rig, world } = await openWorld();
    const { gateway, cast } = rig;
    const errors = vi.spyOn(gateway.log, "error");
    const random = seededRandom(seed);
    const moves = Object.values(mixedMoves(rig, world, random));
    const hat = moves.flatMap(([weight, move]) => Array(weight * 2).fill(move));
    for (let turn = 0; turn < MOVES; turn++) {
      await random.pick(hat)();
      await rest(rig);
      await gateway.read(expectQueueFresh);
    }
    expect((await rig.open()).peek()).toEqual(gateway.peek());

    // Left alone, everything ends, and gives back what it did not spend.
    await rig.thaw();
    for (let round = 0; round < 3; round++) {
      await rest(rig);
      await witnessRound(gateway);
      await rig.advance(4 * DAY_MS);
      await rest(rig);
      for (const [intent, { status }] of [...gateway.peek().intents]) {
        if (status === "unknown")
          await cast.change({ kind: "outcome.resolve", intent, status: "failed", evidence: "Case 2" });
      }
    }
    await vi.waitUntil(() => gateway.peek().plans.size === 0, 30_000);
    const { intents, batches, waiting, grants } = gateway.peek();
    expect([intents.size, batches.size, waiting.get("bot")]).toEqual([0, 0, 0]);
    const meters = [...grants.values()].flatMap(({ meters }) => [...meters]);
    const sum = (amounts) => amounts.reduce((all, minor) => all + minor, 0n);
    expect(meters.filter(([, { reserved }]) => reserved.count !== 0)).toEqual([]);
    expect(sum(meters.flatMap(([key, { spent }]) => (key.startsWith("limits") ? spent.minor : [])))).toBe(
      sum(world.paid.map(({ exposure }) => exposure.minor)),
    );
    expect(new Set(world.orders).size).toBe(world.orders.length);
    expect(world.paid.length).toBeGreaterThan(5);

    await witnessRound(gateway);
    await witnessRound(gateway);
    const bundle = await bundleOf(gateway, await readCosigned(gateway));
    const { crypto, policy } = gateway;
    const trust = trustOf(crypto, gateway.peek());
    const { report, audit } = await verifyBundle({ crypto, policy, trust }, [Buffer.from(bundle)]);
    expect(report.findings).toEqual([]);
    expect(audit.realmLog.state).toEqual(gateway.peek());
    const lines = bundle.trim().split("\n").slice(1);
    expectAuthorized(
      world.paid,
      lines.map((line) => JSON.parse(JSON.parse(line).entry)),
    );
    expect(await staleProjections(gateway, rig.folder)).toEqual([]);
    expect(errors.mock.calls).toEqual([]);
  },
);
