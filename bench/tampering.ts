import { text } from "node:stream/consumers";
import { payment } from "../lib/demo/scripted-agent";
import { addPerson } from "../lib/demo/set-up";
import { tamperingTrial } from "../lib/demo/tampering/trial";
import { orThrow } from "../lib/kernel/refusal";
import { withDatabase } from "./databases";
import type { Row } from "./measure";
import { openWitnessed } from "./witnessed";

const COPIES = 100_000;

/** Tampers with three small logs at random. It fails if any copy verifies as valid. */
export function benchTampering(): Promise<Row[]> {
  return withDatabase("sqlite", async (folder) => {
    const workload = await openWitnessed(folder, { rules: 4, payees: 3 });
    const { gateway, agent, cast } = workload;
    await addPerson(cast, "cleo", { name: "Cleo Placeholder" }, ["approver"], ["approvers"]);
    const pay = async (amount: string) =>
      orThrow(await agent.propose(payment("main", "payee-1", amount, `For ${amount}`)));
    const bundles: string[] = [];
    const keep = async () => bundles.push(await text(await workload.bundle()));
    await pay("80.00 EUR");
    await keep();
    await pay("300000.00 EUR");
    orThrow(await cast.vote("cleo", (await pay("60000.00 EUR")).id, "reject", "Not our invoice"));
    await keep();
    orThrow(await cast.vote("cleo", (await pay("70000.00 EUR")).id));
    await pay("90.00 EUR");
    await keep();

    const tallies = await tamperingTrial(gateway, bundles, COPIES, "tampering").finally(workload.close);
    const rows = [...tallies.keys()].sort().map((name) => ({ name, ...tallies.get(name)! }));
    if (rows.some(({ valid }) => valid > 0)) process.exitCode = 1;
    return rows;
  });
}
