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
  await propose();
  await countersign(ada);
  await ada.goto("/connectors/second-bank");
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
