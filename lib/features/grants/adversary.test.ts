import fc from "fast-check";
import { expect, test } from "vitest";
import { addAgent, issueGrant } from "../../demo/set-up";
import { orThrow } from "../../kernel/refusal";
import { limit, openRig, PERMIT_ALL } from "../../testing/rig";
import { attackGrants } from "./attack-grants";
import { boundOf } from "./bounds";

const sum = (values) => values.reduce((total, value) => total + value, 0n);

async function contest(rig, scope, grants, seconds) {
  const attack = orThrow(
    await attackGrants(rig.gateway, rig.cast.caller("ada"), { grants, seconds, maxDecisions: 50_000 }),
  );
  const lines = await rig.gateway.read((state, from) => boundOf(state, scope)({ from, seconds }));
  expect(attack.finished).toBe(true);
  return { taken: sum(attack.spends.map(({ minor }) => minor)), bound: sum(lines.map(({ most }) => most)) };
}

const between = (min, max) => fc.integer({ min, max });
const windowOf = (seconds) =>
  fc.oneof(
    fc.record({ seconds, total: between(4, 20) }),
    fc.record({ seconds, count: between(2, 4) }),
    fc.record({ seconds, total: between(4, 20), count: between(2, 4) }),
  );
const treesOf = (windows) =>
  fc.record({
    each: between(3, 9),
    windows,
    lifeSeconds: between(20, 200),
    seconds: between(1, 90),
    children: fc.array(
      fc.record({ parent: fc.nat(), holder: fc.constantFrom("left", "right"), percent: between(40, 100) }),
      {
        minLength: 1,
        maxLength: 3,
      },
    ),
  });

/** Issues a root and its descendants, each a share of its parent, and revokes them after `check`. */
async function onRandomTrees(windows, check) {
  const rig = await openRig();
  for (const id of ["top", "left", "right"]) await addAgent(rig.cast, { id, name: id, models: ["test@1"] });
  for (const [run, tree] of fc.sample(treesOf(windows), { seed: 11, numRuns: 12 }).entries()) {
    const nodes = [];
    for (const { parent, holder, percent } of [{ holder: "top", percent: 100 }, ...tree.children]) {
      const above = nodes[parent % nodes.length];
      const share = (figure) => figure && Math.ceil((figure * percent) / 100);
      const each = share((above ?? tree).each);
      const own = (above ?? tree).windows.map((window) => ({
        ...window,
        total: share(window.total),
        count: share(window.count),
      }));
      const depth = above ? above.depth - 1 : 4;
      const expires = rig.clock.now + tree.lifeSeconds * 1000;
      const terms = rig.terms(
        { unattended: limit(each, ...own) },
        { label: `${run} ${nodes.length}`, depth, expires },
      );
      nodes.push({
        id: await issueGrant(rig.cast, holder, terms, above?.id),
        holder,
        each,
        windows: own,
        depth,
      });
    }
    await check(
      (scope, held) =>
        contest(
          rig,
          scope,
          held.map(({ id }) => id),
          tree.seconds,
        ),
      nodes,
    );
    orThrow(await rig.cast.change({ kind: "grant.revoke", grant: nodes[0].id }));
  }
}

test("on random trees the adversary never passes the bound of a grant, an agent or the realm", async () => {
  const windows = fc.uniqueArray(windowOf(fc.option(between(10, 60), { nil: undefined })), {
    minLength: 1,
    maxLength: 3,
    selector: ({ seconds }) => seconds,
  });
  await onRandomTrees(windows, async (attack, nodes) => {
    const last = nodes.at(-1);
    for (const { taken, bound } of [
      await attack({ of: "realm" }, nodes.toReversed()),
      await attack(
        { of: "agent", id: last.holder },
        nodes.filter(({ holder }) => holder === last.holder),
      ),
      await attack({ of: "grant", id: last.id }, [last]),
    ]) {
      expect(taken).toBeGreaterThan(0n);
      expect(taken).toBeLessThanOrEqual(bound);
    }
  });
});

test("with a single window it reaches the bound exactly", async () => {
  await onRandomTrees(fc.tuple(windowOf(between(10, 60))), async (attack, nodes) => {
    const last = nodes.at(-1);
    for (const { taken, bound } of [
      await attack({ of: "realm" }, nodes),
      await attack({ of: "grant", id: last.id }, [last]),
    ])
      expect(taken).toBe(bound);
  });
});

test("it meets the policy and what is already used, and leaves the realm as it was", async () => {
  const rig = await openRig();
  const bot = await rig.agent("bot", rig.terms({ unattended: limit(100, { seconds: 3600, count: 10 }) }));
  await rig.publish(
    `${PERMIT_ALL}\n@id("big") @hold("approvers:1") forbid (principal, action, resource) when { context.amount > 4000 };`,
  );
  await rig.settled((await bot.pay("1.00 EUR")).id);
  const before = await rig.gateway.read((state) => structuredClone(state));
  expect(await contest(rig, { of: "realm" }, [bot.grant], 3600)).toEqual({
    taken: 9n * 4000n,
    bound: 100_000n,
  });
  expect(await rig.gateway.read((state) => structuredClone(state))).toEqual(before);
});
