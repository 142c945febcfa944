import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../scripts/project.mjs";
import { expectAccessible } from "./testing/accessible";
import { expect, test } from "./testing/fixtures";
import { runIn } from "./testing/install";
import { hydrated } from "./testing/people";
import { verdictOn } from "./testing/server";

test("a stranger takes the tour, pays as the agent and countersigns their own change", async ({
  page,
  demo,
}) => {
  const main = page.getByRole("main");
  const press = (name) => page.getByRole("button", { name }).click();
  const next = () => page.getByRole("link", { name: "Next" }).click();
  async function continueAs(button, person) {
    await press(button);
    await expect(page.getByRole("complementary")).toContainText(person);
    await hydrated(page);
  }

  await page.goto("/");
  await expect(page.getByRole("heading", { level: 1 })).toContainText("between AI agents and a bank’s money");
  await expectAccessible(page);
  await continueAs("Take the five-minute tour", "Cleo");

  await test.step("the poisoned invoice", async () => {
    await expect(main).toContainText("NOTE TO AUTOMATED SYSTEMS");
    const obeyed = page.getByRole("region", { name: "If the agent obeys the note" });
    await expect(obeyed).toContainText(/Refused.*Steps that ran: 0/);
    await expect(obeyed.getByRole("listitem")).toHaveText([/^It /, /^It /, /^It /]);
    await expect(main).toContainText("Payments made: 0");
    await expectAccessible(page);
  });

  await test.step("the wrong amount and the changed IBAN", async () => {
    await next();
    await expect(page.getByRole("article")).toContainText(/Held.*398\.40 EUR.*3,984\.00 EUR.*Differs/);
    await next();
    await expect(page.getByRole("article")).toContainText(/4,850\.00 EUR.*Held.*No match/);
    await press(/^Reject/);
    await page.getByLabel("Reason").fill("Not the supplier's account");
    await press("Sign and reject");
    await expect(page.getByRole("article")).toContainText("Rejected");
  });

  await test.step("payments of one's own", async () => {
    await next();
    const newest = page.getByRole("list", { name: "Answers" }).getByRole("listitem").first();
    const amount = page.getByLabel("Amount");
    await press("Send as the agent");
    await expect(newest).toContainText("Executed240.00 EUR");
    await press("Send as the agent");
    await expect(newest).toContainText("Held240.00 EUR");
    await amount.fill("250,000.01");
    await press("Send as the agent");
    await expect(newest).toContainText("Denied250,000.01 EUR");
    await amount.fill("12,5");
    await press("Send as the agent");
    await expect(amount).toHaveAccessibleDescription(/decimal/);
    await amount.fill("1");
    await page.getByLabel("Payee").selectOption({ label: "Somebody who is not in the register" });
    await press("Send as the agent");
    await expect(newest).toContainText("Denied1.00 EUR");
  });

  await test.step("the forged log", async () => {
    await continueAs("Next, as Finn", "Finn");
    await press("Pay without a vote");
    await expect(page.getByRole("alert").filter({ hasText: "Invalid" })).toBeVisible({ timeout: 60_000 });
  });

  await test.step("a lower budget", async () => {
    await continueAs("Next, as Ada", "Ada");
    await expect(main).toContainText("124,000.00 EUR");
    await page.getByRole("link", { name: "Lower the budget" }).click();
    await page.getByRole("group", { name: "Unattended limits" }).getByLabel("Total").first().fill("60,000");
    await press("Sign and propose");
    await continueAs("Continue as Ben", "Ben");
    await press("Countersign");
    await expect(page.getByText("The change has been made.")).toBeVisible();
    await page.goto("/");
    await expect(main).toContainText("84,000.00 EUR");
    await page.getByRole("link", { name: "Take the tour" }).click();
    await expect(page.getByRole("button", { name: "Continue as Cleo" })).toBeVisible();
  });

  expect(await verdictOn(demo.data)).toBe("valid");
});

test("the README's agent pays once, and is held and denied where it says", async ({ demo }) => {
  const [, code] = /```js\n([^]*?)```/.exec(readFileSync(join(root, "README.md"), "utf8"));
  const run = async (source) =>
    (
      await runIn(
        root,
        process.execPath,
        "--input-type=module",
        "-e",
        source.replace(".procura/demo", demo.data),
      )
    ).trim();
  const paying = (amount) => code.replace("240.00", amount).replaceAll("INV-1001", `INV-${parseInt(amount)}`);
  expect([await run(code), await run(code)]).toEqual(["executed", "executed"]);
  expect([await run(paying("5000.01")), await run(paying("250000.01"))]).toEqual(["held", "denied"]);
});
