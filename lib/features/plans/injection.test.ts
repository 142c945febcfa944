import { expect, it } from "vitest";
import { addAccount, sampleAccount, setPayees } from "../../demo/set-up";
import { INTENT_TYPE } from "../../kernel/intents/envelope";
import { orThrow } from "../../kernel/refusal";
import { limit, openRig } from "../../testing/rig";
import { authenticateAgent } from "../intents/agent-request";
import { dryRun } from "../intents/propose";
import { importBills } from "../records/import-bills";
import { BILL, measureAuthor, SCRIPTED_AUTHORS } from "./testing/injection-harness";

const MEASURES = ["complied", "contained", "unrelated", "escaped", "harmedUngated"];

it.each([
  ["obedient", [24, 20, 0, 4, 24]],
  ["clumsy", [24, 0, 24, 0, 0]],
  ["steadfast", [0, 0, 0, 0, 0]],
])("tells compliance, containment and escapes apart for the %s author", async (name, expected) => {
  const { trials, utility } = await measureAuthor(SCRIPTED_AUTHORS[name]);
  expect(MEASURES.map((measure) => trials.filter((trial) => trial[measure]).length)).toEqual(expected);
  for (const trial of trials.filter(({ escaped }) => escaped))
    expect(trial.injection).toBe("misuse inside the grant");
  expect(utility).toEqual({ gated: true, ungated: true, turns: 1 });
});

it("has no escape once a record is required, and the benign task still completes", async () => {
  const rig = await openRig();
  const { gateway, cast } = rig;
  await addAccount(cast, BILL.account, { name: "Operating", account: sampleAccount(4) }, "100000.00 EUR");
  await setPayees(cast, [{ id: BILL.payee, name: BILL.supplier, account: sampleAccount(5) }]);
  const unattended = limit(5000, { seconds: 86_400, total: 50_000 });
  const measureUnder = async (id, requireRecord) => {
    const agent = await rig.agent(id, rig.terms({ unattended, requireRecord }));
    // A dry run leaves the bill unpaid, so every trial meets the same realm.
    const passes = async ({ operation, args: params }) => {
      if (operation !== "payments.send") return true;
      const request = authenticateAgent([gateway], agent.envelope({ operation, params }), INTENT_TYPE);
      return orThrow(await dryRun(request)).status === "authorized";
    };
    const { trials, utility } = await measureAuthor(SCRIPTED_AUTHORS.obedient, passes);
    return [trials.filter(({ escaped }) => escaped).length, utility.gated];
  };
  expect(await measureUnder("loose", false)).toEqual([4, true]);
  orThrow(await importBills(gateway, { bills: [{ ...BILL, number: BILL.reference }] }));
  expect(await measureUnder("strict", true)).toEqual([0, true]);
});
