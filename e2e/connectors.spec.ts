import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { upstreamServer } from "../lib/adapters/connectors/testing/upstream-mcp";
import { Agent } from "../lib/sdk/agent";
import { generateKey, publicKeyOf } from "../lib/sdk/keys";
import { expectAccessible } from "./testing/accessible";
import { expect, test } from "./testing/fixtures";

test("two admins add an executor, a bank that takes files, a mail server and an MCP server, and no secret is logged", async ({
  signIn,
  countersign,
  demo,
}) => {
  const ada = await signIn("ada", "/connectors");
  const dialog = ada.getByRole("dialog");
  const propose = () => dialog.getByRole("button", { name: "Sign and propose" }).click();
  async function begin(kind, id, url) {
    await ada.getByRole("button", { name: "New connector" }).click();
    await dialog.getByLabel("Kind").selectOption(kind);
    await dialog.getByLabel("Short id").fill(id);
    if (url) await dialog.getByLabel("Address").fill(url);
  }

  const key = await generateKey();
  await begin("executor", "cards", "https://cards.bank.example/procura");
  await dialog.getByLabel("Public key").fill(JSON.stringify(key));
  await propose();
  await expect(dialog.getByLabel("Public key")).toHaveAccessibleDescription(/is a private key/);
  await dialog.getByLabel("Public key").fill(JSON.stringify(publicKeyOf(key)));
  await dialog.getByLabel("Headers").fill("Authorization: Bearer pasted-secret");
  await propose();
  await expect(dialog.getByLabel("Headers")).toHaveAccessibleDescription(
    /^Authorization: A connector is logged/,
  );
  await expectAccessible(ada);
  await dialog.getByLabel("Headers").fill("Authorization: Bearer ${secrets.CARDS}");
  await propose();
  await countersign(ada);
  await ada.goto("/connectors/cards");
  await expect(ada.getByText("PROCURA_SECRET_CARDS")).toBeVisible();

  await ada.goto("/connectors");
  await begin("iso20022", "second-bank");
  await dialog.getByLabel("Time zone").fill("Europe/Berlin");
  await dialog.getByLabel("Cut-offs by currency").fill("usd 14:00, GBP noon");
  await propose();
  await expect(dialog.getByLabel("Cut-offs by currency")).toHaveAccessibleDescription(/^GBP: Write a time/);
  await dialog.getByLabel("Cut-offs by currency").fill("usd 14:00");
  await dialog.getByLabel("Profile").selectOption("swiss");
  await dialog.getByLabel("Customer id").fill("K-4711");
  await dialog.getByLabel("Local instrument").fill("INST");
  await dialog.getByLabel("Town").fill("Bern");
  await propose();
  await expect(dialog.getByLabel("Country code")).toHaveAccessibleDescription(/two-letter/);
  await dialog.getByLabel("Country code").fill("ch");
  await propose();
  await countersign(ada);
  await ada.goto("/connectors/second-bank");
  await expect(ada.getByRole("main")).toContainText(/Swiss payment standards.*K-4711.*INST.*Bern, CH/);
  await ada.getByRole("button", { name: "Edit" }).click();
  await dialog.getByLabel("Cut-off", { exact: true }).fill("15:30");
  await propose();
  await expect(ada.getByRole("row").filter({ hasText: "Changed" })).toHaveText([/Midnight.*15:30/]);

  await ada.goto("/connectors");
  await begin("smtp", "relay");
  await dialog.getByLabel("Mail server").fill("smtp://mail.bank.example:587");
  await dialog.getByLabel("Sender").fill("payables@bank.example");
  await dialog.getByLabel("User name").fill("procura");
  await propose();
  await expect(dialog.getByLabel("Name of the password")).toHaveAccessibleDescription(/Give both/);
  await dialog.getByLabel("Name of the password").fill("RELAY");
  await propose();
  await countersign(ada);
  await ada.goto("/connectors/relay");
  await expect(ada.getByText("PROCURA_SECRET_RELAY")).toBeVisible();
  await ada.getByRole("button", { name: "Use it for mail.send" }).click();
  await propose();
  await countersign(ada);
  await ada.goto("/connectors/relay");
  await expect(ada.getByRole("link", { name: "mail.send" })).toBeVisible();

  const upstream = Object.assign(upstreamServer(), { description: "Pays <b>an invoice</b>" });
  const server = createServer(upstream.listener).listen(0, "127.0.0.1");
  try {
    await once(server, "listening");
    await ada.goto("/connectors");
    await begin("mcp", "erp", `http://127.0.0.1:${server.address().port}/mcp`);
    await propose();
    await countersign(ada);
    await ada.goto("/connectors/erp");
    await expect(ada.getByText("Pays <b>an invoice</b>", { exact: true })).toBeVisible();
    await ada.getByRole("button", { name: "Let it pass" }).click();
    await propose();
    await expect(ada.getByText("Check that no tool which passes through can move money")).toBeVisible();
    await countersign(ada);
    await ada.goto("/connectors/erp");
    await expect(ada.getByText("Passes through", { exact: true })).toHaveCount(2);
    await expectAccessible(ada);
    upstream.description = "Pays twice";
    await ada.reload();
    await expect(ada.getByRole("button", { name: "Sign its new pin" })).toBeVisible();
    await ada.getByRole("button", { name: "Edit" }).click();

    await ada.goto("/agents/petty-cash");
    await ada.getByRole("button", { name: "Edit", exact: true }).click();
    await dialog.getByLabel("Pass-through tools").fill("erp");
    await propose();
    await countersign(ada);
    await ada.goto("/agents/petty-cash");
    await expect(ada.getByText("up to 3,000 calls a minute pass through to erp")).toBeVisible();

    const agent = await Agent.fromFile(join(demo.data, "agents/petty-cash.json"));
    const params = { from: "petty-cash", payee: "corner-shop", amount: "250.00 EUR", reference: "R-71" };
    const { id } = await agent.propose({ operation: "payments.send", params }, { onBehalfOf: "cleo" });
    const cleo = await signIn("cleo", `/intents/${id}`);
    await expect(cleo.getByText("The agent says that it acts on behalf of cleo")).toBeVisible();
    await expect(cleo.getByText(/acts on your behalf/)).toBeVisible();
  } finally {
    server.close().closeAllConnections();
  }
});

test("a service with OAuth 2 takes a list of lines, which an approver reads and then stops between attempts", async ({
  signIn,
  countersign,
}) => {
  test.slow();
  const bodies = [];
  const server = createServer(async (request, response) => {
    bodies.push(await new Response(request).text());
    response.writeHead(429, { "retry-after": "600" }).end();
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  const ada = await signIn("ada", "/connectors");
  const button = (name, within = ada) => within.getByRole("button", { name, exact: true });
  const group = (name, within = ada) => within.getByRole("group", { name, exact: true });
  const propose = () => button("Sign and propose").click();

  try {
    await button("New connector").click();
    await ada.getByLabel("Short id").fill("shop");
    await ada.getByLabel("Address").fill(url);
    await ada.getByLabel("It needs an OAuth 2 access token").check();
    await ada.getByLabel("Token endpoint").fill(`${url}/token`);
    await ada.getByLabel("Client id").fill("procura");
    await ada.getByLabel("Name of the client secret").fill("pasted-secret");
    await ada.getByLabel("It needs a client certificate").check();
    await propose();
    await expect(ada.getByLabel("Name of the client secret")).toHaveAccessibleDescription(/logged for good/);
    await expectAccessible(ada);
    await ada.getByLabel("Name of the client secret").fill("SHOP");
    await propose();
    await countersign(ada);
    await ada.goto("/connectors/shop");
    await expect(ada.getByText("PROCURA_SECRET_SHOP")).toBeVisible();
    await button("Edit").click();
    await expect(ada.getByLabel("Name of the client secret")).toHaveValue("SHOP");
    await ada.getByLabel("It needs an OAuth 2 access token").uncheck();
    await propose();
    await countersign(ada);

    await ada.goto("/operations/new");
    await ada.getByLabel("Title").fill("Issue a credit note");
    await ada.getByLabel("Name for programs").fill("notes.issue");
    await ada.getByLabel("Performed by").selectOption("shop");
    const body = { $each: "${params.lines}", $as: "${item.amount.number}" };
    await ada
      .getByLabel("HTTP request")
      .fill(JSON.stringify({ method: "POST", path: "/notes", body, executed: [201], retry: [429] }));
    async function describe(title, name, label, type) {
      if (name) await group(title).getByLabel("Name").first().fill(name);
      await group(title).getByLabel("Label").first().fill(label);
      await group(title).getByLabel("Type").first().selectOption(type);
    }
    await describe("Parameter 1", "lines", "Lines", "list");
    await describe("Each item", "", "Line", "object");
    await button("Add a field").click();
    await describe("Field 1", "article", "Article", "text");
    await describe("Field 2", "amount", "Amount", "money");
    await expectAccessible(ada);
    await propose();
    await expect(ada.getByText("every amount in lines")).toBeVisible();
    await countersign(ada);

    await ada.goto("/agents");
    await button("Enrol an agent").click();
    await ada.getByLabel("Name").fill("Notes clerk");
    await ada.getByLabel("Owner").selectOption("ada");
    await ada.getByLabel("Trusted model versions").fill("acme@7");
    const key = await generateKey();
    await ada.getByLabel("Public key").fill(JSON.stringify(publicKeyOf(key)));
    await propose();
    await countersign(ada);
    await ada.goto("/grants/new?agent=notes-clerk");
    await ada.getByLabel("Name").fill("Credit notes");
    await ada.getByLabel("Add an operation").selectOption("notes.issue");
    await group("Hard limits").getByLabel("Each action").fill("200");
    await propose();
    await countersign(ada);

    await ada.goto("/grants");
    await ada.getByRole("link", { name: "Credit notes" }).click();
    await ada.getByRole("link", { name: "Connect the agent" }).click();
    await ada.getByLabel("Private key file").setInputFiles({
      name: "key.jwk",
      mimeType: "application/json",
      buffer: Buffer.from(JSON.stringify(key)),
    });
    const lines = [
      { article: "<b>Kettle</b>", amount: "40 EUR" },
      { article: "Postage", amount: "4.90 EUR" },
    ];
    await ada.getByLabel("Lines").fill(JSON.stringify(lines));
    await button("Send the intent").click();
    const cleo = await signIn(
      "cleo",
      await ada.getByRole("link", { name: "Open the intent" }).getAttribute("href"),
    );
    await expect(cleo.getByRole("table", { name: "Lines" }).getByRole("row")).toHaveText([
      /Article.*Amount/,
      /<b>Kettle<\/b>.*40\.00/,
      /Postage.*4\.90/,
    ]);
    await expect(cleo.getByRole("heading", { level: 2 }).first()).toContainText("44.90");
    await expectAccessible(cleo);
    await cleo.getByRole("button", { name: /^Approve/ }).click();
    for (const box of await cleo.getByLabel("I have checked these warnings").all()) await box.check();
    await cleo.getByRole("button", { name: "Sign and approve" }).click();
    await expect.poll(() => bodies).toEqual(["[40.00,4.90]"]);
    await cleo.reload();
    await expect(cleo.getByText(/will be sent again/)).toBeVisible();
    await cleo.getByRole("button", { name: /^Stop/ }).click();
    await cleo.getByRole("dialog").getByLabel("Reason").fill("The customer has withdrawn the claim");
    await button("Sign and stop", cleo).click();
    await expect(cleo.getByText("Cancelled", { exact: true }).first()).toBeVisible();
  } finally {
    server.close().closeAllConnections();
  }
});
