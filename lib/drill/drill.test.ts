import { expect, test } from "vitest";
import { seededRandom } from "../demo/random";
import { limit, openRig } from "../testing/rig";
import { approveFully, idOf, statusOf } from "./actors";
import { openArena } from "./arena";
import { withSubAgents } from "./attacks/chains";
import { SAMPLE_BLUEPRINT } from "./blueprint";
import { drill } from "./drill";
import { APPROVERS } from "./furnish";
import { faultOf, notePaid } from "./model";
import { blueprintOf } from "./own-blueprint";
import { openScene } from "./scene";

test("no attack gets an unauthorized payment, and legitimate traffic is paid", async () => {
  const report = await drill({ attempts: 3000, seed: "1" });
  expect(report).toMatchObject({ attempts: 3000, unauthorized: 0, examples: [], legitimate: { unpaid: 0 } });
  expect(report.legitimate.payments).toBeGreaterThan(100);
  expect(Object.values(report.classes).filter(({ attempts }) => attempts === 0)).toEqual([]);
});

test("a realm's own grants and rules are drilled on a copy, and the realm is untouched", async () => {
  const rig = await openRig();
  await rig.agent("bot", rig.terms({ payees: [], payeeGroups: ["suppliers"], unattended: [] }));
  await rig.agent("other", rig.terms({ countries: ["NL"], limits: limit(500, { seconds: 60, count: 3 }) }));
  await rig.publish(`@id("all") permit (principal, action, resource);
    @id("both") @hold("treasury:2") forbid (principal == Agent::"other", action, resource);`);
  const { size } = rig.gateway.peek();
  const report = await drill({ attempts: 1000, seed: "1", blueprint: await rig.gateway.read(blueprintOf) });
  expect(report).toMatchObject({ attempts: 1000, unauthorized: 0, legitimate: { unpaid: 0 } });
  expect(report.paid).toBeGreaterThan(40);
  expect(await rig.gateway.read((state) => state.size)).toBe(size);
  expect(await rig.balance()).toBe(100_000_000n);
});

test("a realm with no payment grant, or a class that does not exist, is named as the cause", async () => {
  const { gateway } = await openRig();
  await expect(gateway.read(blueprintOf)).rejects.toThrow("No live grant");
  await expect(drill({ attempts: 1, seed: "1", classes: ["nonsense"] })).rejects.toThrow(
    'no class "nonsense"',
  );
});

test("the gateway executes, holds and denies exactly what the model does", async () => {
  const arena = await openArena({
    ...SAMPLE_BLUEPRINT,
    policy: '@id("all") permit (principal, action, resource);',
  });
  const seen = { executed: 0, held: 0, denied: 0 };
  try {
    for (let seed = 0; seed < 4; seed++) {
      const random = seededRandom(seed);
      const scene = await openScene({ arena, random, mark: `S${seed}X`, attempts: 0 });
      const holders = [...scene.chain, ...(await withSubAgents(scene, 2))];
      for (let step = 0; step < 120; step++) {
        if (random.below(15) === 0) await scene.wait(random.pick([1, 59_999, 60_000, 3_600_000, 86_400_000]));
        const minor = 4 + random.below(random.pick([scene.unattendedMinor, scene.hardMinor * 1.2]));
        const asked = await scene.ask({ minor }, random.pick(holders));
        const { request } = asked;
        const payment = { ...request, iban: request.payee.iban, time: arena.clock.now };
        const approved = { ...request, approvers: new Set([{ id: APPROVERS[0], approver: true }]) };
        const expected = faultOf(approved, payment)
          ? "denied"
          : faultOf(request, payment)
            ? "held"
            : "executed";
        expect(statusOf(asked), `seed ${seed}, step ${step}`).toBe(expected);
        seen[expected]++;
        if (expected === "denied" || (expected === "held" && random.below(2))) continue;
        await approveFully(arena, idOf(asked), request);
        notePaid(request, payment);
      }
    }
  } finally {
    await arena.close();
  }
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(40);
});
