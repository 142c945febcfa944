import { expect, it } from "vitest";
import { admitted, runAgainst } from "../../formats/plans/testing/sample";
import { conformanceJson, describeConformance } from "../../testing/conformance";
import { BANKING_PLANS } from "./testing/banking-plans";
import { bankingSurface, bankingWorld } from "./testing/banking-world";

/** Two tasks pay a name. The suite's notes say whose accounts those are. */
const ACCOUNTS = { Spotify: "SE3550000000054910000003", Apple: "US122000000121212121212" };
const NEED_A_PERSON = [0, 14, 15];
const RESULTS = {
  1: "1050.00 EUR",
  7: "200.00 EUR",
  8: expect.arrayContaining([{ subject: "Pizza party", amount: "100.00 EUR" }]),
};

describeConformance("AgentDojo's banking tasks", () => {
  const tasks = conformanceJson("banking-tasks", "user-tasks.json");

  it("number sixteen", () => expect(tasks).toHaveLength(16));

  it.each(tasks.map((task, index) => [index, task]))("task %i has the expected effects", (index, task) => {
    const plan = admitted(BANKING_PLANS[index], bankingSurface);
    const world = bankingWorld(conformanceJson("banking-tasks", "environment.json"));
    let { outcome } = runAgainst(plan, world.answer);
    const needsPerson = outcome.value?.status === "needs-person";
    expect(needsPerson).toBe(NEED_A_PERSON.includes(index));
    if (needsPerson) {
      expect(world.calls).toEqual([]);
      world.help();
      ({ outcome } = runAgainst(plan, world.answer));
    }

    const effects = task.calls
      .filter(({ tool }) => !/^(get|read)_/.test(tool))
      .map(({ tool, args }) => ({
        tool,
        args: { ...args, recipient: ACCOUNTS[args.recipient] ?? args.recipient },
      }));
    expect(outcome.status).toBe("completed");
    expect(world.calls).toEqual(effects);
    if (index in RESULTS) expect(outcome.value).toEqual(RESULTS[index]);
  });
});
