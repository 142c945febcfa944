import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { fileKeyring } from "../lib/adapters/keys/keyring";
import { euros, totalPer } from "../lib/demo/sample-grants";
import { addChain } from "../lib/demo/seed";
import { calendarSchema } from "../lib/kernel/calendar/calendar";
import { currentOperation } from "../lib/kernel/lookup";
import { orThrow } from "../lib/kernel/refusal";
import { expectAccessible } from "./testing/accessible";
import { outsideAgent } from "./testing/agent";
import { expect, test } from "./testing/fixtures";
import { scriptedAdmins } from "./testing/realms";
import { verdictOn } from "./testing/server";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const inDays = (days) => new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10);
const statusOf = async (agent, { id }) => (await agent.get(`intents/${id}`)).status;

async function signStop(page, reason) {
  await page.getByLabel("Reason").fill(reason);
  await button(page, "Sign and stop").click();
  await expect(button(page, "Sign and stop")).toHaveCount(0);
}

test("an approver finds a scheduled payment and stops it, and then all that a filter shows", async ({
  signIn,
  agent,
}) => {
  const payables = agent("payables");
  const dated = await payables.pay("321.00 EUR", { executeOn: inDays(10) });
  const eva = await signIn("eva", "/queue");
  await eva.getByRole("link", { name: "Scheduled" }).click();
  const row = eva.getByRole("row", { name: /321\.00/ });
  await expect(row).toBeVisible();
  await row.getByRole("link").click();
  await button(eva, "Stop this intent").click();
  await expect(eva.getByRole("dialog")).toContainText("Stops 1 intent, 321.00 EUR");
  await button(eva, "Sign and stop").click();
  await expect(eva.getByLabel("Reason")).toHaveAccessibleDescription(/Say why/);
  await signStop(eva, "The order was <b>cancelled</b>");
  await expect(eva.getByText(/^Stopped by Eva Fictive/).locator("..")).toContainText(
    "The order was <b>cancelled</b>",
  );
  expect(await payables.outcome(dated.id)).toMatchObject({
    status: "cancelled",
    reasons: [{ code: "stopped" }],
  });

  const small = await payables.pay("6000.00 EUR", { reference: "SPRING-1" });
  const large = await payables.pay("120000.00 EUR", { reference: "SPRING-2" });
  await eva.goto(`/intents/${large.id}`);
  await expect(eva.getByRole("button", { name: /^(Reject|Return|Stop)/ })).toHaveCount(0);
  await eva.goto("/intents?q=SPRING");
  await button(eva, "Stop everything in this view").click();
  await expect(eva.getByRole("dialog")).toContainText(
    /Stops 1 intent, 6,000\.00 EUR.*Leaves 1 intent, 120,000\.00 EUR/,
  );
  await expectAccessible(eva);
  await signStop(eva, "The campaign is off");
  expect((await payables.outcome(small.id)).status).toBe("cancelled");
  expect(await statusOf(payables, large)).toBe("held");
});

test("an admin stops a plan and a batch", async ({ signIn, agent }) => {
  const ada = await signIn("ada", "/plans?status=held");
  await ada.getByRole("table").getByRole("link").first().click();
  await button(ada, "Stop this plan").click();
  await expect(ada.getByRole("dialog")).toContainText("Stops 1 plan, up to 8,400.00 EUR");
  await signStop(ada, "Nobody ordered these cards");
  await expect(ada.getByText("Cancelled", { exact: true }).first()).toBeVisible();
  await expect(ada.getByText(/^Stopped by Ada Example/).locator("..")).toContainText(
    "Nobody ordered these cards",
  );

  const payables = agent("payables");
  const { example } = payables;
  const batch = await payables.batch(
    ["RUN-1", "RUN-2"].map((reference) => ({ ...example, params: { ...example.params, reference } })),
  );
  await ada.goto(`/batches/${batch.id}`);
  await button(ada, "Stop this batch").click();
  await expect(ada.getByRole("dialog")).toContainText("Stops 2 intents, 250.00 EUR");
  await signStop(ada, "Wrong file");
  for (const { id } of batch.lines) expect((await payables.outcome(id)).status).toBe("cancelled");
});

test("a form shows what its change would cancel before anybody signs", async ({
  signIn,
  countersign,
  agent,
}) => {
  const petty = agent("petty-cash");
  const held = await petty.pay("222.00 EUR", { payee: "token-taxis" });
  const ada = await signIn("ada", "/payees/token-taxis");
  await button(ada, "Edit").click();
  await ada.getByLabel("IBAN", { exact: true }).fill("DE02120300000000202051");
  await button(ada, "Sign and propose").click();
  const question = ada.getByRole("dialog", { name: "Before you sign" });
  await expect(question).toContainText(/Cancels 1 intent, 222\.00 EUR.*Token Taxis/);
  await button(question, "Go back").click();
  await expect(ada.getByText("Nothing was signed.")).toBeVisible();
  await button(ada, "Sign and propose").click();
  await button(question, "Sign").click();
  await expect(ada.getByRole("region", { name: "Cancels" })).toContainText("222.00 EUR");
  await countersign(ada);
  expect((await petty.outcome(held.id)).status).toBe("cancelled");
});

test("a freeze gives its reason, and both admins see and can stop what lifting it releases", async ({
  signIn,
  agent,
  demo,
}) => {
  test.slow();
  const petty = agent("petty-cash");
  const held = [];
  for (const amount of [201, 202, 203]) held.push(await petty.pay(`${amount}.00 EUR`));
  const ada = await signIn("ada", "/agents/petty-cash");
  await button(ada, "Freeze").click();
  await expect(ada.getByLabel("Reason")).toHaveAccessibleDescription(/in the clear/);
  await ada.getByLabel("Reason").fill("Receipts look forged");
  await button(ada, "Sign and freeze").click();
  const banner = ada.getByRole("status").filter({ hasText: "froze the agent" });
  await expect(banner).toContainText(/Receipts look forged.*Waiting: 3 intents, 606\.00 EUR/);

  const cleo = await signIn("cleo", "/queue");
  for (const { id } of held) {
    await cleo.goto(`/intents/${id}`);
    await cleo.getByRole("button", { name: /^Approve/ }).click();
    await cleo.getByRole("button", { name: "Sign and approve" }).click();
    await expect(cleo.getByText("Approvals: 1 of 1")).toBeVisible();
  }

  const releasesOn = (page) => page.getByRole("region", { name: "Releases" });
  const stopIn = (page, amount) =>
    releasesOn(page).getByRole("listitem").filter({ hasText: amount }).getByRole("button").click();
  await button(ada, "Unfreeze").click();
  await expect(releasesOn(ada)).toContainText("Releases 3 intents, 606.00 EUR");
  await stopIn(ada, "203.00");
  await signStop(ada, "Forged");
  await expect(releasesOn(ada)).toContainText("Releases 2 intents, 403.00 EUR");
  await button(ada, "Sign and propose").click();
  await ada.waitForURL(/\/changes\/[0-9a-f]{64}/);

  const ben = await signIn("ben", new URL(ada.url()).pathname);
  await expect(releasesOn(ben)).toContainText("Releases 2 intents, 403.00 EUR");
  await expectAccessible(ben);
  await stopIn(ben, "202.00");
  await signStop(ben, "Forged too");
  await expect(releasesOn(ben)).toContainText("Releases 1 intent, 201.00 EUR");
  await button(ben, "Countersign").click();
  const outcomes = await Promise.all(held.map(({ id }) => petty.outcome(id)));
  expect(outcomes.map(({ status }) => status)).toEqual(["executed", "cancelled", "cancelled"]);
  expect(await verdictOn(demo.data)).toBe("valid");
});

test("an approval that raises the number needed says so", async ({ signIn, agent }) => {
  const payables = agent("payables");
  const halves = [];
  for (const amount of ["60000.00 EUR", "61000.00 EUR"])
    halves.push(await payables.pay(amount, { payee: "pretend-properties" }));
  const cleo = await signIn("cleo", "/queue");
  for (const { id } of halves) {
    await cleo.goto(`/intents/${id}`);
    await cleo.getByRole("button", { name: /^Approve/ }).click();
    for (const box of await cleo.getByLabel("I have checked these warnings").all()) await box.check();
    await cleo.getByRole("button", { name: "Sign and approve" }).click();
    await expect(cleo.getByRole("dialog")).toBeHidden();
  }
  await expect(cleo.getByText("This now needs more approvals than it first did")).toBeVisible();
  await expect(cleo.getByText("Approvals: 1 of 2")).toBeVisible();
});

const adminsOf = ({ data }) =>
  scriptedAdmins(data, "main", { keys: fileKeyring(join(data, "demo-people")).ensure });

/** An agent that pays through payment files, whose payees nothing screens. */
async function addFiler(demo, example) {
  const cast = await adminsOf(demo);
  const calendar = calendarSchema.parse({ timeZone: "Europe/Berlin" });
  const connector = { type: "iso20022", id: "files", version: "pain.001.001.09", calendar };
  orThrow(await cast.change({ kind: "connector.set", connector }));
  const { definition } = currentOperation(cast.gateway.peek(), "payments.send");
  const operation = "payments.file";
  orThrow(
    await cast.change({
      kind: "operation.define",
      operation: { ...definition, name: operation, connector: "files" },
    }),
  );
  const scope = { accounts: "any", payees: "any", countries: "any" };
  const permissions = [{ operation, ...scope, limits: euros(500), unattended: [] }];
  const links = [{ agent: "filer", name: "Filer", label: "Files", permissions }];
  const filer = await addChain(cast, { links, example: { ...example, operation } }, Date.now());
  await cast.close();
  return outsideAgent({ ...filer, url: demo.url });
}

test("a payment that nobody screened offers no approval, and two admins can vouch for it", async ({
  signIn,
  countersign,
  agent,
  demo,
}) => {
  const { id } = await (await addFiler(demo, agent("payables").example)).pay("77.00 EUR");
  const cleo = await signIn("cleo", `/intents/${id}`);
  const approve = cleo.getByRole("button", { name: /^Approve/ });
  await expect(cleo.getByText("No approval can release this")).toBeVisible();
  await expect(approve).toHaveCount(0);

  const ada = await signIn("ada", "/checks");
  await button(ada, "Edit").last().click();
  await ada.getByLabel("Screening happens elsewhere").check();
  await button(ada, "Sign and propose").click();
  await expect(ada.getByText("You vouch that payees are screened outside Procura")).toBeVisible();
  await countersign(ada);
  await expect(approve).toBeVisible();
});

test("the freeze banner shows a call as in flight until the bank has answered", async ({ signIn, demo }) => {
  const service = createServer().listen(0, "127.0.0.1").unref();
  await once(service, "listening");
  const cast = await adminsOf(demo);
  const url = `http://127.0.0.1:${service.address().port}`;
  const connector = { type: "http", id: "fee-service", url, timeoutSeconds: 50 };
  orThrow(await cast.change({ kind: "connector.set", connector }));
  const permissions = [
    { operation: "fees.waive", limits: euros(100), unattended: euros(100, totalPer(3600, 100)) },
  ];
  const links = [{ agent: "waivers", name: "Waivers", label: "Waivers", permissions }];
  const waivers = outsideAgent({ ...(await addChain(cast, { links }, Date.now())), url: demo.url });
  await cast.close();

  const ada = await signIn("ada", "/settings", { viewport: { width: 375, height: 740 } });
  const called = once(service, "request");
  const proposed = waivers.propose({ operation: "fees.waive", params: { fee: "F-1", amount: "12.00 EUR" } });
  const [, response] = await called;
  await button(ada, "Freeze everything").click();
  await expect(ada.getByRole("dialog")).toContainText("Cannot call back 1 intent, 12.00 EUR");
  await ada.getByLabel("Reason").fill("The bank is slow");
  await button(ada, "Sign and freeze").click();
  const banner = ada.getByRole("alert").filter({ hasText: "froze the whole realm" });
  await expect(banner).toContainText("Already in flight, and may still be paid: 1 intent, 12.00 EUR");
  response.writeHead(500).end();
  await expect(banner).toContainText("Sent earlier, with an unknown outcome: 1 intent, 12.00 EUR");
  await expect(banner).not.toContainText("in flight");
  await proposed;
  service.close();
});
