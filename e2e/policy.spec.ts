import { readFileSync } from "node:fs";
import { expect, test } from "./testing/fixtures";

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const region = (page, name) => page.getByRole("region", { name, exact: true });
const stat = (page, label) => page.locator("dl", { hasText: label }).locator("dd").first();

async function addRule(page, id, amount, outcome) {
  await press(page, "Add a rule");
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Name", { exact: true }).fill(id);
  await press(page, "Add a condition");
  await dialog.getByLabel("Value").fill(amount);
  await dialog.getByLabel("Then").selectOption(outcome);
  await press(page, "Save to draft");
}

test("a rule built in the form takes effect at the second signature, and can be rolled back", async ({
  signIn,
  countersign,
  agent,
}) => {
  const pay = () => agent("payables").pay("612.00 EUR");
  const ada = await signIn("ada", "/policy/edit");
  await addRule(ada, "over-600", "1.000,50", "deny");
  await expect(ada.getByRole("group", { name: "Condition 1" })).toContainText("as in 1250.50");
  await ada.getByLabel("Value").fill("600");
  await press(ada, "Save to draft");
  await expect(ada.getByRole("listitem", { name: "over-600" })).toContainText("Amount is above 600.00 EUR");
  await expect(ada.getByRole("status", { name: "Decision" })).toContainText("Deniedover-600");
  await expect(ada.getByRole("table", { name: "Newly denied, or with more checks" })).toContainText(
    "over-600",
  );
  await expect(stat(ada, "Treated more leniently")).toHaveText("0");

  await press(ada, "Save as a case");
  await ada.getByLabel("Name of the case").fill("A thousand euros");
  await press(ada, "Save the case");
  await expect(region(ada, "Your changes")).toContainText("A thousand euros");
  await ada.reload();
  await press(ada, "Remove over-600");
  await expect(region(ada, "Saved cases")).toContainText("Expected deny");
  await expect(ada.getByRole("button", { name: "Sign and propose" })).toHaveCount(0);
  await addRule(ada, "over-600", "600", "deny");
  await expect(region(ada, "Saved cases")).not.toContainText("Expected deny");
  await press(ada, "Sign and propose");
  await expect(region(ada, "Differences from the version in force")).toContainText('@id("over-600")');
  expect((await pay()).status).toBe("executed");
  await countersign(ada);
  expect(await pay()).toMatchObject({ status: "denied", reasons: [{ code: "over-600" }] });

  await ada.goto("/policy/versions");
  await ada.getByRole("table").getByRole("link").nth(1).click();
  await ada.getByRole("link", { name: "Compare and roll back" }).click();
  await expect(ada.getByRole("table", { name: "Newly allowed, or with fewer checks" })).toContainText(
    "612.00 EUR",
  );
  await press(ada, "Sign and propose the rollback");
  await countersign(ada);
  expect((await pay()).status).toBe("executed");

  await ada.goto("/policy/edit");
  await expect(ada.getByRole("listitem", { name: "large-payment" })).toBeVisible();
  await expect(ada.getByRole("listitem", { name: "over-600" })).toHaveCount(0);
  await expect(region(ada, "Your changes")).toHaveCount(0);
});

test("Cedar is checked as it is typed, and rules in shadow decide nothing", async ({ signIn, agent }) => {
  const ada = await signIn("ada", "/policy/edit");
  await press(ada, "Edit as Cedar");
  await ada.getByLabel("Cedar rules").press("ControlOrMeta+End");
  await ada.keyboard.insertText('@id("tiny") forbid (principal, action, resource) when { context.amuont };');
  await expect(ada.getByRole("status", { name: "Problems" })).toContainText(/Line \d+: .*amuont/);
  await expect(ada.locator(".cm-lintRange-error")).toHaveText("context.amuont");
  await expect(ada.getByText("Fix the problems in the rules before proposing them.")).toBeVisible();
  await ada.keyboard.press("ControlOrMeta+z");
  await ada.keyboard.insertText(
    '@id("tiny") forbid (principal, action, resource) when { context.amount < 900 };',
  );
  await press(ada, "Run in shadow");
  await press(ada, "Sign and start");
  await expect(ada.getByRole("dialog")).toHaveCount(0);

  expect((await agent("petty-cash").pay("8.00 EUR")).status).toBe("executed");
  await ada.goto("/policy/shadow");
  await expect(stat(ada, "Intents tested")).toHaveText("1");
  await expect(ada.getByRole("table", { name: "Newly denied, or with more checks" })).toContainText(
    "8.00 EUR",
  );
  await press(ada, "Stop the shadow");
  await press(ada, "Sign and stop");
  await expect(ada.getByText("No rules are in shadow")).toBeVisible();
});

test("two admins' drafts are merged, one of them from an exported file", async ({ signIn, countersign }) => {
  const [ada, late] = [await signIn("ada", "/policy/edit"), await signIn("ben", "/policy/edit")];
  await addRule(late, "flag-large", "90000", "flag");

  const [download] = await Promise.all([ada.waitForEvent("download"), press(ada, "Download policy.cedar")]);
  const text = `// Kept in Git\r\n${readFileSync(await download.path(), "utf8").replaceAll("\n", "\r\n")}`;
  await press(ada, "Import");
  await ada
    .getByLabel("Rules (Cedar)")
    .setInputFiles({ name: "policy.cedar", mimeType: "text/plain", buffer: Buffer.from(text) });
  await press(ada, "Import into the draft");
  await expect(region(ada, "Your changes").getByText("Added:")).toHaveCount(1);
  await press(ada, "Sign and propose");
  await countersign(ada);

  await late.reload();
  await expect(late.getByRole("button", { name: "Bring in these changes" })).toBeVisible();
  await expect(late.getByRole("button", { name: "Sign and propose" })).toHaveCount(0);
  await press(late, "Bring in these changes");
  await press(late, "Sign and propose");
  const diff = region(late, "Differences from the version in force");
  await expect(diff).toContainText("flag-large");
  await expect(diff).not.toContainText("Removed:");
});

test("an auditor tries an action and sees the deciding rules, but cannot edit", async ({ signIn }) => {
  const finn = await signIn("finn", "/policy/try");
  await finn.getByLabel("Amount").fill("150000 EUR");
  await expect(finn.getByRole("list", { name: "Deciding rules" })).toContainText(
    "large-payment Hold for 2 of treasury",
  );
  await finn.getByLabel("Amount").fill("1.234 EUR");
  await expect(finn.getByLabel("Amount")).toHaveAccessibleDescription(/decimal/);
  await finn.goto("/policy/edit");
  await expect(finn).toHaveURL(/no-access/);
});

test("attributes are declared, given to an agent with its breaker, and read by a rule from a template", async ({
  signIn,
  countersign,
  agent,
}) => {
  const ada = await signIn("ada", "/policy/attributes");
  const dialog = ada.getByRole("dialog");
  await press(ada, "Declare attributes");
  await dialog.getByLabel("Name").fill("department");
  await dialog.getByLabel("Choices").fill("support, finance");
  await press(ada, "Sign and propose");
  await countersign(ada);

  await ada.goto("/agents/petty-cash");
  await press(ada, "Edit");
  await dialog.getByLabel("department").selectOption("support");
  await dialog.getByLabel("Denials").fill("2");
  await press(ada, "Sign and propose");
  await expect(region(ada, "Agent")).toContainText("Frozen after 2 denials in 1 hour");
  await countersign(ada);

  await ada.goto("/settings");
  await press(ada, "Change the time zone");
  await dialog.getByLabel("Time zone").fill("Asia/Tokyo");
  await press(ada, "Sign and propose");
  await countersign(ada);

  await ada.goto("/policy/edit");
  await press(ada, "Add a rule");
  await dialog.getByLabel("Start from").selectOption("Nothing unattended outside office hours");
  await expect(dialog).toContainText("those of Asia/Tokyo");
  await dialog.getByLabel("Start from").selectOption("Agents of a department or tier may not pay");
  await dialog.getByLabel("Reason").fill("Above 5.00 EUR");
  await press(ada, "Save to draft");
  await expect(dialog.getByLabel("Reason")).toHaveAccessibleDescription(/says 5.00 EUR/);
  await dialog.getByLabel("Reason").fill("");
  await press(ada, "Save to draft");
  await expect(dialog).toHaveCount(0);
  await ada.getByLabel("Agent", { exact: true }).fill("petty-cash");
  await expect(ada.getByRole("status", { name: "Decision" })).toContainText("Deniedmay-not-pay");
  await press(ada, "Sign and propose");
  await expect(region(ada, "New and changed rules")).toContainText("Agent's department is support");
  await countersign(ada);

  for (const code of ["may-not-pay", "may-not-pay", "agent_frozen"])
    expect(await agent("petty-cash").pay("8.00 EUR")).toMatchObject({
      status: "denied",
      reasons: [{ code }],
    });
  await ada.goto("/agents/petty-cash");
  await expect(ada.getByText("Its breaker tripped after 2 denials")).toBeVisible();
});
