import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { bundle } from "../../../scripts/bundle.mjs";
import { packageRoot } from "../../adapters/store/package-root";
import { orThrow } from "../../kernel/refusal";
import { expectVerified } from "../../testing/verified";
import { codesOf, openPlanRig, PAY, payingPlan, stepsOf } from "./testing/plan-rig";

const PROGRAM = join(packageRoot, "dist/doomed-gateway.js");

it(
  "repeats and loses no step when its process is killed after every write",
  { timeout: 300_000 },
  async () => {
    await bundle([{ in: "lib/features/plans/testing/doomed-gateway.ts", out: "doomed-gateway" }], {
      splitting: false,
    });
    onTestFinished(() => rmSync(PROGRAM));
    const rig = await openPlanRig({ euros: [10], services: [] });
    const { gateway } = rig;
    const source = payingPlan({
      header: 'effects: { "invoices.reserve": { calls: 3 } }',
      body: `await invoices.reserve({ invoice: bill.id });\n${PAY}\nfail("enough");`,
    });
    const { id } = orThrow(await rig.bot.plan(source, { approval: true }));
    orThrow(await rig.cast.voteOnPlan("cleo", id));

    let kills = 0;
    for (let writes = 1; await gateway.read(({ plans }) => plans.has(id)); kills++) {
      const before = gateway.peek().size;
      rig.clock.now += 10_000;
      const child = spawn(process.execPath, [PROGRAM, rig.folder, rig.clock.now, writes].map(String), {
        stdio: "inherit",
      });
      expect(await once(child, "exit")).toEqual([null, "SIGKILL"]);
      // It died between the connector and the log. The next one sends again, and lives one write longer.
      writes = (await gateway.read(({ size }) => size)) === before ? writes + 1 : 1;
    }

    const plan = await rig.ended({ id });
    expect(stepsOf(plan)).toEqual([
      "invoices.due read",
      "invoices.reserve executed",
      "payments.send executed",
      "invoices.release executed",
    ]);
    expect([...codesOf(plan), await rig.spentEuros(), await rig.reserved()]).toEqual(["enough", 10, []]);
    // The read and the end; and for each intent its spend, its connector, its settling and its answer.
    expect(kills).toBeGreaterThanOrEqual(2 + 3 * 4);
    await expectVerified(gateway);
  },
);
