import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { fileKeyring } from "../lib/adapters/keys/keyring";
import { castOf } from "../lib/demo/cast";
import { addChain, inProcess } from "../lib/demo/seed";
import { MAIN_REALM, openDependencies } from "../lib/engine/data-folder";
import { openGateway } from "../lib/features/realm/open-gateway";
import { orThrow } from "../lib/kernel/refusal";
import { expectAccessible } from "./testing/accessible";
import { expect, test } from "./testing/fixtures";
import { procura, verdictOn } from "./testing/server";

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const sample = (demo, name) => join(demo.data, "samples", name);
const textFile = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

/** Has an agent waive a fee at a service that takes the request and answers only with an error. */
async function leaveUnknown(demo) {
  const service = createServer((_request, response) => response.writeHead(500).end()).listen(0, "127.0.0.1");
  await once(service, "listening");
  const dependencies = await openDependencies(demo.data, "");
  const gateway = await openGateway(dependencies, MAIN_REALM, []);
  const cast = castOf(gateway, ["ada", "ben"], fileKeyring(join(demo.data, "demo-people")).ensure);
  const url = `http://127.0.0.1:${service.address().port}`;
  orThrow(await cast.change({ kind: "connector.set", connector: { type: "http", id: "fee-service", url } }));
  const limits = [{ currency: "EUR", windows: [{ total: "100.00 EUR" }] }];
  const link = {
    agent: "waivers",
    name: "Waivers",
    label: "Waivers",
    permissions: [{ operation: "fees.waive", limits, unattended: limits }],
  };
  const agent = inProcess(gateway, await addChain(cast, { links: [link] }, Date.now()));
  const body = agent.envelope({ operation: "fees.waive", params: { fee: "F-1", amount: "12.00 EUR" } });
  await gateway.close();
  await dependencies.store.close();
  const answer = await fetch(`${demo.url}/api/v1/intents`, {
    method: "POST",
    headers: { "content-type": "application/jose" },
    body,
  });
  expect(await answer.json()).toMatchObject({ status: expect.stringMatching(/^(unknown|executing)$/) });
  return { stop: () => service.close() };
}

test("a statement is dropped in, and its exceptions are owned, closed and expected", async ({
  signIn,
  countersign,
  demo,
}) => {
  const ada = await signIn("ada", "/reconciliation");
  const statement = readFileSync(sample(demo, "statement.xml"), "utf8");
  const drop = (...files) => ada.getByLabel("Bank files").setInputFiles(files);
  await drop(
    textFile("cut.xml", statement.slice(0, -30)),
    textFile("today.xml", statement),
    textFile("again.xml", statement),
  );
  await expect(ada.getByText("again.xml has been imported before")).toBeVisible();
  await expect(ada.getByRole("alert").filter({ hasText: "cut.xml" })).toContainText("cut short");
  await expect(ada.getByRole("status").filter({ hasText: "today.xml" })).toContainText("No authority: 1");
  await expect(ada.getByRole("row", { name: /Phantom Holdings/ })).toContainText("27,500.00");
  await expectAccessible(ada);

  await ada
    .getByRole("alert")
    .filter({ hasText: "cut.xml" })
    .getByRole("button", { name: "Dismiss" })
    .click();
  await expect(ada.getByText("cut.xml")).toBeHidden();

  await ada.getByLabel(/^Tick Made-Up/).check();
  await press(ada, "Close with a reason");
  await expect(ada.getByRole("dialog").getByRole("listitem")).toHaveText([/Made-Up.*No authority/]);
  await expectAccessible(ada);
  await ada.keyboard.press("Escape");
  await press(ada, "Assign");
  await ada.getByRole("dialog").getByLabel("Owner").selectOption("cleo");
  await press(ada, "Sign and assign");
  await expect(ada.getByRole("row", { name: /Made-Up/ })).toContainText("Cleo Placeholder");
  await ada.getByRole("link", { name: "Phantom Holdings Ltd" }).click();
  await expect(ada.getByText("Ada Example owns this exception")).toBeVisible();
  await press(ada, "Close with a reason");
  await ada.getByLabel("Reason", { exact: true }).selectOption("reported_as_fraud");
  await ada.getByLabel("What you found").fill("Keyed in at the bank's portal. <b>Recall</b> requested.");
  await press(ada, "Sign and close");
  await expect(ada.getByRole("status").filter({ hasText: "closed by Ada Example" })).toContainText(
    "<b>Recall</b>",
  );

  const { exceptions } = await procura(["reconciliation", "--data", demo.data]);
  expect(exceptions).toContainEqual(
    expect.objectContaining({ finding: "no_authority", account: "operating", owner: "cleo" }),
  );
  expect(exceptions.map(({ amount }) => amount)).not.toContain("27500.00 EUR");

  await ada.goto("/reconciliation?view=all&outcome=matched");
  await ada
    .getByRole("row", { name: /Approved by/ })
    .first()
    .getByRole("link")
    .first()
    .click();
  await expect(ada.getByRole("region", { name: "What was authorized" })).toContainText(
    /approved, .*Signed by Ada Example and Ben Sample/,
  );
  await expectAccessible(ada);

  await ada.goto("/reconciliation/expected");
  await press(ada, "New rule");
  for (const [label, text] of [
    ["Name", "Card fees"],
    ["Most for one debit", "5.00 USD"],
    ["Most in a month", "50.00 EUR"],
    ["Transaction code", "PMNT/CCRD"],
  ])
    await ada.getByLabel(label, { exact: true }).fill(text);
  await press(ada, "Sign and propose");
  await expect(ada.getByLabel("Most for one debit")).toHaveAccessibleDescription(/in EUR/);
  await ada.getByLabel("Most for one debit").fill("5.00 EUR");
  await press(ada, "Sign and propose");
  await countersign(ada);

  const unknown = await leaveUnknown(demo);
  await expect(async () => {
    await ada.goto("/reconciliation/unknown");
    await expect(ada.getByRole("row", { name: /Waive a fee/ })).toBeVisible({ timeout: 500 });
  }).toPass();
  await ada.getByLabel("Tick all").check();
  await press(ada, "Resolve");
  await ada.getByRole("dialog").getByLabel("Outcome").selectOption("failed");
  await ada.getByLabel("How you know").fill("Ticket 4711");
  await press(ada, "Sign and propose");
  await countersign(ada);
  await ada.goto("/reconciliation/unknown");
  await expect(ada.getByText("Every outcome is known")).toBeVisible();
  unknown.stop();
});

test("payees and a payment run are imported through the same controls", async ({
  signIn,
  countersign,
  demo,
  agent,
}) => {
  const ada = await signIn("ada", "/payees/import");
  await ada.getByLabel("CSV or Excel file").setInputFiles(textFile("bad.csv", "Name;IBAN\nLune;DE00"));
  await press(ada, "Preview");
  await expect(ada.getByText(/^Row 2: iban/)).toBeVisible();
  await ada.getByLabel("CSV or Excel file").setInputFiles(sample(demo, "payees.csv"));
  await press(ada, "Preview");
  await expect(ada.getByText("New: 2 · Unchanged: 1")).toBeVisible();
  await expectAccessible(ada);
  await press(ada, "Sign and propose");
  await countersign(ada);
  expect((await agent("payables").get("payees?q=florists")).items).toHaveLength(1);

  const [run, signer] = [sample(demo, "payment-run.xml"), join(demo.data, "agents", "payables.json")];
  await ada.goto("/payment-run");
  await ada.getByLabel("pain.001 file").setInputFiles(run);
  await press(ada, "Preview");
  await expect(ada.getByText("3 payments, 6,420.00 EUR")).toBeVisible();
  await expectAccessible(ada);
  await ada.getByLabel("Agent’s file").setInputFiles(signer);
  await press(ada, "Sign and propose");
  await ada.waitForURL(/\/batches\//);
  const { batch } = await procura(["propose", run, "--agent", signer]);
  expect([ada.url().split("/").at(-1), batch.counts]).toEqual([batch.id, { held: 3 }]);

  await ada.goto("/payment-run");
  const corrected = readFileSync(run, "utf8").replace("<Ustrd>", "<Ustrd>Corrected ");
  await ada.getByLabel("pain.001 file").setInputFiles(textFile("corrected.xml", corrected));
  await press(ada, "Preview");
  await expect(ada.getByRole("link", { name: "Open that batch" })).toHaveAttribute(
    "href",
    `/batches/${batch.id}`,
  );
  await ada.getByLabel("Agent’s file").setInputFiles(signer);
  await press(ada, "Sign and propose");
  await expect(ada.getByText(/give this file a new MsgId/)).toBeVisible();
});

test("the demo's agents refund and repair, and the log still verifies", async ({ agent, demo }) => {
  const { kind, records } = await procura(["inspect", sample(demo, "payees.csv")]);
  expect([kind, records.length]).toEqual(["payees", 3]);
  expect((await procura(["inspect", sample(demo, "statement.xml")])).kind).toBe("camt.053");
  for (const [name, state] of [
    ["refunds", "received"],
    ["repairs", "failed"],
  ]) {
    const { example, get, propose } = agent(name);
    const { items } = await get(`records?state=${state}`);
    expect(items.map(({ id }) => id)).toContain(example.params.original);
    expect((await agent(name).outcome((await propose(example)).id)).status).toBe("executed");
  }
  expect(await verdictOn(demo.data)).toBe("valid");
});
