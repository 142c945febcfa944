import { readFileSync } from "node:fs";
import { expectAccessible } from "./testing/accessible";
import { expect, test } from "./testing/fixtures";
import { procura } from "./testing/server";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const card = (page, name) => page.getByRole("region", { name });

test("a Monday review leads from Home to one payment, with the figures of the report", async ({
  signIn,
  agent,
  demo,
}) => {
  const petty = agent("petty-cash");
  await petty.pay("12.50 EUR", { reference: "Taxi to fair 88-KLM" });
  await petty.pay("30.00 EUR");
  await petty.pay("900.00 EUR");
  const ada = await signIn("ada", "/", { timezoneId: "Asia/Kolkata" });
  await expect(card(ada, "What happened to the money")).toContainText("Paid in play money");
  await expectAccessible(ada);
  await card(ada, "By agent").getByRole("link", { name: /petty/i }).click();
  await expect(card(ada, "3 intents")).toContainText(/42\.50 EUR.*Stopped900\.00 EUR/);
  await expect(ada.getByRole("row", { name: /88-KLM/ })).toContainText("GMT+5:30");
  await ada.getByLabel("Order").selectOption("Largest first");
  await expect(ada.getByRole("row").nth(1)).toContainText("900.00");
  await expectAccessible(ada);
  const [download] = await Promise.all([
    ada.waitForEvent("download"),
    ada.getByRole("link", { name: "Export this view" }).click(),
  ]);
  expect(
    readFileSync(await download.path(), "utf8")
      .trim()
      .split("\r\n"),
  ).toHaveLength(4);

  const { rows } = await procura(["report", "--data", demo.data, "--by", "agent"]);
  expect(rows.filter(({ key }) => key === "petty-cash")).toMatchObject([
    { currency: "EUR", status: "denied", count: 1, amount: "900.00" },
    { currency: "EUR", status: "executed", count: 2, amount: "42.50" },
  ]);

  await ada.goto("/intents?cursor=1");
  await expect(ada.getByText("Nothing is left on this page")).toBeVisible();
  await expect(ada.getByText("No intents")).toBeHidden();

  await ada.keyboard.press("Control+k");
  await ada.keyboard.type("88 klm");
  await expect(ada.getByRole("dialog").getByRole("option").first()).toContainText("12.50");
  await expectAccessible(ada);
  await ada.keyboard.press("Enter");
  await ada.waitForURL(/\/intents\/[0-9a-f]{32}/);
  await expect(ada.getByRole("dialog")).toHaveCount(0);
});

test("an admin takes an incident from the freeze to resuming, on a slow network", async ({
  signIn,
  agent,
  countersign,
}) => {
  const payables = agent("payables");
  const [paid, held] = [await payables.pay("4321.00 EUR"), await payables.pay("7654.00 EUR")];
  const ada = await signIn("ada", "/agents/payables");
  const devtools = await ada.context().newCDPSession(ada);
  await devtools.send("Network.emulateNetworkConditions", {
    offline: false,
    latency: 200,
    downloadThroughput: -1,
    uploadThroughput: -1,
  });
  await ada.getByRole("link", { name: "Handle an incident" }).click();
  await button(card(ada, "1. Freeze it"), "Freeze").click();
  await ada.getByLabel("Reason").fill("Odd payments");
  await button(ada, "Sign and freeze").click();
  await expect(card(ada, "1. Freeze it")).toContainText(/It is frozen.*Ada Example froze it: Odd payments/);

  await expect(card(ada, "2. Stop what has not left")).toContainText("7,654.00");
  await ada.getByRole("button", { name: /^Stop all that/ }).click();
  await ada.getByLabel("Reason").fill("Part of the incident");
  await button(ada, "Sign and stop").click();
  await expect(card(ada, "4. Resume")).toContainText("Nothing is left waiting");
  expect((await payables.outcome(held.id)).status).toBe("cancelled");

  const row = ada.getByRole("row", { name: paid.reference });
  await button(ada, "Tick all not yet marked").click();
  await button(ada, "Recall asked for").click();
  await expect(row).toContainText("Recall asked for");
  await row.getByRole("checkbox").check();
  await ada.getByLabel("Amount recovered").fill("4,000");
  await button(ada, "Recovered").click();
  await expect(row).toContainText("Recovered 4,000.00 EUR");
  await expectAccessible(ada);

  await ada.emulateMedia({ media: "print" });
  await expect(row).toContainText(paid.reference, { useInnerText: true });
  await expect(ada.getByRole("button")).toHaveCount(0);
  await ada.emulateMedia({ media: "screen" });

  await card(ada, "4. Resume").getByRole("button", { name: "Unfreeze" }).click();
  await button(ada, "Sign and propose").click();
  await expect(button(ada, "Sign and propose")).toHaveCount(0);
  await countersign();
  expect((await payables.pay("10.00 EUR")).status).toBe("executed");
});
