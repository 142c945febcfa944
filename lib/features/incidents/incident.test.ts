import { expect, test } from "vitest";
import { GRANT_TYPE } from "../../kernel/grants/delegate-grant";
import { orThrow } from "../../kernel/refusal";
import { describeDatabases } from "../../testing/databases";
import { openRig } from "../../testing/rig";
import { expectVerified } from "../../testing/verified";
import { delegateGrant } from "../grants/delegate-grant";
import { authenticateAgent } from "../intents/agent-request";
import { readIncident } from "./read-incident";
import { noteRecalls } from "./recalls";

async function subAgentOf(rig, bot) {
  const signer = rig.keys("helper");
  const request = bot.sign(GRANT_TYPE, {
    parent: bot.grant,
    subAgent: { name: "Helper", key: signer.publicKey },
    terms: rig.terms({}, { depth: 0 }),
  });
  const { id, agent } = orThrow(
    await delegateGrant(orThrow(authenticateAgent([rig.gateway], request, GRANT_TYPE))),
  );
  return rig.drive({ agent, grant: id, signer, model: { family: "test", version: "1" } });
}

describeDatabases("an incident", (dialect) => {
  test("covers sub-agents and older open work, and keeps track of recalls", async () => {
    const rig = await openRig({ dialect, start: Date.parse("2027-03-01T09:00:00Z") });
    const { gateway, cast } = rig;
    const [bot, other] = [await rig.agent(), await rig.agent("bot-2")];
    const helper = await subAgentOf(rig, bot);
    await bot.pay("1.00 EUR");
    const older = await bot.pay("700.00 EUR");
    await rig.advance(3_600_000);
    const [own, helpers, denied] = [
      await bot.pay("80.00 EUR"),
      await helper.pay("90.00 EUR"),
      await bot.pay("20000.00 EUR"),
    ];
    await other.pay("7.00 EUR");
    orThrow(
      await cast.change({ kind: "freeze.set", scope: { of: "agent", id: "bot" }, reason: "Odd payments" }),
    );
    const read = async () =>
      orThrow(
        await readIncident(gateway, cast.caller("finn"), {
          agent: "bot",
          from: "2027-03-01",
          fromTime: "09:30",
        }),
      );
    expect(await read()).toMatchObject({
      agent: { frozen: true },
      figures: { count: 3, play: { totals: ["170.00 EUR"] } },
      waiting: { intents: 1, totals: ["700.00 EUR"] },
      target: { intents: [older.id] },
      measures: [{ type: "freeze.set", person: "ada", reason: "Odd payments" }],
    });

    const note = (intents, stage, more, person = "ada") =>
      noteRecalls(gateway, cast.caller(person), { intents: intents.map(({ id }) => id), stage, ...more });
    expect(await note([own], "asked", {}, "finn")).toMatchObject({ refused: "forbidden" });
    expect(await note([own, denied], "asked")).toMatchObject({ code: "not_paid" });
    for (const amount of ["80.01", "10.00 USD", "1,5"])
      expect(await note([own], "recovered", { amount }), amount).toMatchObject({ code: "invalid_amount" });
    expect(await note([own, helpers], "recovered", { amount: "5" })).toMatchObject({
      code: "invalid_amount",
    });
    expect(await note([own, helpers], "asked", { note: "Bank case 12" })).toBeUndefined();
    expect(await note([own], "recovered", { amount: "30" })).toBeUndefined();
    expect(await read()).toMatchObject({
      figures: { play: { totals: ["170.00 EUR"] } },
      recalls: { asked: { count: 1, totals: ["90.00 EUR"] }, recovered: { count: 1, totals: ["30.00 EUR"] } },
    });
    await expectVerified(gateway);
  });
});
