import { expect, test } from "vitest";
import { PROBATION_SAMPLES } from "../../kernel/oversight/probation";
import { orThrow } from "../../kernel/refusal";
import { limit, openRig, PERMIT_ALL } from "../../testing/rig";
import { STARTER_POLICY } from "../policy/starter";
import { readDrift } from "./read-drift";

const declaring = (version) => ({ model: version && { family: "test", version } });

test("the starter rules hold a new version, and neither switching back nor declaring none escapes that", async () => {
  const { agent, publish, cast, gateway } = await openRig();
  await publish(STARTER_POLICY);
  const bot = await agent();
  const codes = async (version) =>
    (await bot.pay("1.00 EUR", declaring(version))).reasons.map(({ code }) => code).join();
  for (const [version, expected] of [
    ["2", "probation"],
    ["1", "within_authority"],
    ["2", "probation"],
    [undefined, "probation"],
    ["1 ", "probation"],
  ])
    expect(await codes(version)).toBe(expected);

  // Intents that nobody looked at serve no part of a probation.
  const { id } = await bot.pay("1.00 EUR", declaring("2"));
  await cast.vote("cleo", id);
  expect(await readDrift(gateway, cast.caller("ada"))).toContainEqual(
    expect.objectContaining({
      model: "test@2",
      status: "probation",
      tally: { samples: 1, denied: 0, held: 0, rejected: 0 },
    }),
  );

  const ending = { kind: "probation.end", agent: "bot", model: "test@2" };
  const { made } = await cast.change(ending, [], ["ada"]);
  expect([made, await codes("2")]).toEqual([false, "probation"]);
  await cast.change(ending, [], ["ben"]);
  expect([await codes("2"), await codes(undefined)]).toEqual(["within_authority", "probation"]);
});

test(
  "a full sample ends the probation of a version that behaves alike, and keeps one that drifted on it for good",
  { timeout: 120_000 },
  async () => {
    const { agent, terms, publish, cast, gateway, advance } = await openRig({ denialsPerHour: Infinity });
    await publish(
      `${PERMIT_ALL}\n@id("large") forbid (principal, action, resource) when { context.amount > 100 };`,
    );
    const channel = {
      id: "hook",
      type: "webhook",
      url: "http://localhost:3000/hook",
      secret: "HOOK",
      console: "http://localhost:3000",
      topics: ["alerts"],
    };
    orThrow(await cast.change({ kind: "channel.set", channel }));
    const bot = await agent("bot", terms({ unattended: limit(100, { seconds: 1, count: 100_000 }) }));
    /** One in `every` is allowed, and the rest are denied. */
    async function play(version, count, every) {
      const amounts = Array.from({ length: count }, (_unused, number) =>
        number % every === 0 ? "1.00 EUR" : "2.00 EUR",
      );
      // Few enough at once that none is shed as a flood.
      while (amounts.length > 0)
        await Promise.all(
          amounts.splice(0, 200).map(async (amount) => orThrow(await bot.pay(amount, declaring(version)))),
        );
    }
    const statusOf = async (model) => {
      await advance(1);
      return (await readDrift(gateway, cast.caller("finn"))).find((version) => version.model === model);
    };
    await play("1", PROBATION_SAMPLES, 50);
    await play("drifts", PROBATION_SAMPLES, 8);
    expect(await statusOf("test@drifts")).toMatchObject({
      status: "drifted",
      drifted: ["denied"],
      baseline: { previous: "test@1" },
    });

    await play("alike", PROBATION_SAMPLES - 1, 40);
    expect((await statusOf("test@alike")).status).toBe("probation");
    await play("alike", 1, 1);
    expect(await statusOf("test@alike")).toMatchObject({ status: "accepted", drifted: [] });

    await play("drifts", 50, 50);
    expect(await statusOf("test@drifts")).toMatchObject({
      status: "drifted",
      tally: { samples: PROBATION_SAMPLES },
    });
    expect(gateway.peek().agents.get("bot").models).toEqual(["test@1", "test@alike"]);

    const alerts = (await gateway.store.db.outbox.findMany())
      .map((row) => Object.values(row).join())
      .filter((row) => row.includes("model."));
    expect(alerts).toEqual([
      expect.stringContaining("87.5% of its intents were denied, against 98.0% before"),
    ]);
    expect(alerts[0]).not.toContain("test@");
  },
);
