import { pino } from "pino";
import { expect, onTestFinished, test } from "vitest";
import { readJsonFile } from "../adapters/store/json-file";
import { openDependencies } from "../engine/data-folder";
import { readOutlook } from "../features/grants/exposure";
import { orThrow } from "../kernel/refusal";
import { temporaryFolder } from "../testing/databases";
import { nextInvoice } from "./live-invoices";
import { openDemo } from "./open-demo";
import { seededRandom } from "./random";
import { payment } from "./scripted-agent";
import { addLoadAgent, inProcess } from "./seed";

test("the sample bank's limits are modest, and its script never uses up what its agents promise", async () => {
  const folder = temporaryFolder();
  const dependencies = { ...(await openDependencies(folder, "")), log: pino({ level: "silent" }) };
  onTestFinished(dependencies.store.close);
  const { gateway, desk } = await openDemo(dependencies, folder, false);
  onTestFinished(gateway.close);
  const { day } = orThrow(await readOutlook(gateway, desk.cast.caller("ada")));
  expect(day.amounts).toEqual(["124000.00 EUR"]);

  const load = await addLoadAgent(desk.cast);
  const agents = [...readJsonFile(`${folder}/demo.json`).agents, load];
  const agent = (name) =>
    inProcess(
      gateway,
      agents.find((each) => each.agent === name),
    );
  expect(gateway.peek().policy.text).not.toMatch(/load/);
  expect(await agent("load").propose(load.example, { model: undefined })).toMatchObject({
    status: "executed",
  });
  const receipt = payment("petty-cash", "corner-shop", "100.00 EUR", "R-1");
  expect(await agent("petty-cash").propose(receipt, { model: undefined })).toMatchObject({
    status: "executed",
  });

  const [payables, random] = [agent("payables"), seededRandom("a long visit")];
  for (let turn = 0; turn < 200; turn++) await nextInvoice(gateway, payables, random);
  expect(gateway.peek().waiting.get("payables")).toBe(25);
  for (let invoice = 1; invoice <= 9; invoice++) {
    const own = payment("operating", "paperclip-supplies", "5000.00 EUR", `OWN-${invoice}`);
    expect(await payables.propose(own)).toMatchObject({ status: "executed" });
  }
}, 120_000);
