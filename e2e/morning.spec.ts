import { randomUUID } from "node:crypto";
import { expect, test } from "./testing/fixtures";
import { verdictOn } from "./testing/server";

// The other files run the console on SQLite.
test.skip(!process.env.TEST_DATABASE_URL && !process.env.CI, "needs PostgreSQL");
test.use({ database: "postgresql" });
test.describe.configure({ mode: "serial" });

const button = (page, name) => page.getByRole("button", { name, exact: true });
const rowsOf = (page) => page.getByRole("list", { name: "Waiting for approval" }).getByRole("button");
const paneOf = (page) => page.getByRole("article", { name: "Intent" });

test("an approver sorts, searches, reads without scrolling and suggests an amount", async ({
  signIn,
  agent,
}) => {
  const petty = agent("petty-cash");
  const [, large] = [await petty.pay("101.00 EUR"), await petty.pay("140.00 EUR")];
  const cleo = await signIn("cleo", "/queue?agent=petty-cash&sort=amount", {
    viewport: { width: 1440, height: 900 },
  });
  await expect(rowsOf(cleo).first()).toContainText(`Invoice ${large.reference} is due.`);
  for (const name of ["The exact effect", "Why it is held", "Business case, unverified"])
    await expect(cleo.getByRole("region", { name })).toBeInViewport({ ratio: 1 });

  await cleo.keyboard.type("/corner");
  await cleo.waitForURL(/q=corner/);
  await cleo.keyboard.press("Escape");
  await expect(cleo.getByRole("searchbox", { name: "Search payees" })).not.toBeFocused();
  await cleo.keyboard.press("c");
  const amount = cleo.getByLabel("Suggest an amount, in EUR");
  await amount.pressSequentially("90,5");
  await cleo.keyboard.press("Enter");
  await expect(amount).toHaveAttribute("aria-invalid", "true");
  await amount.fill("90.5");
  await button(cleo, "Sign and return").click();
  expect((await petty.outcome(large.id)).reasons[0].message).toContain("Suggested amount: 90.50 EUR");
  await expect(rowsOf(cleo).filter({ hasText: "101.00" })).toBeFocused();

  await paneOf(cleo).getByLabel("Comment").fill("Asked for the receipt");
  await cleo.reload();
  await expect(paneOf(cleo).getByLabel("Comment")).toHaveValue("Asked for the receipt");
  await cleo.keyboard.press("a");
  await button(cleo, "Sign and approve 101.00 EUR").click();
  await expect(cleo.getByText("It was carried out.")).toBeVisible();
  await expect(cleo.locator("#queue-list:focus, #queue-detail:focus")).toHaveCount(1);
});

test("a batch's page follows another approver's vote, and Back leads to the queue", async ({
  signIn,
  agent,
}) => {
  const payables = agent("payables");
  const { example } = payables;
  const line = (amount) => ({
    ...example,
    params: { ...example.params, amount, reference: randomUUID().slice(0, 8) },
  });
  const batch = await payables.batch([line("21.00 EUR"), line("22.00 EUR")]);
  const watcher = await signIn("finn", `/batches/${batch.id}`);
  const cleo = await signIn("cleo", "/queue", { viewport: { width: 375, height: 740 } });
  await rowsOf(cleo).filter({ hasText: "43.00" }).click();
  await cleo.getByRole("link", { name: "Review the lines" }).click();
  await button(cleo, "Approve").click();
  await button(cleo, "Sign and approve 43.00 EUR").click();
  await expect(cleo.getByText("Your approval of this batch is logged.")).toBeFocused();
  await expect(watcher.getByText("Decided", { exact: true })).toBeVisible();
  await cleo.goBack();
  await expect(rowsOf(cleo).first()).toBeVisible();
  await expect(rowsOf(cleo).filter({ hasText: "43.00" })).toHaveCount(0);
  await expect(cleo.getByRole("main").getByRole("alert")).toHaveCount(0);
});

test("a frozen agent's rows say so, and the second admin to unfreeze knows that theirs is the last word", async ({
  signIn,
  agent,
  demo,
}) => {
  await agent("petty-cash").pay("120.00 EUR");
  const [ada, ben] = [await signIn("ada", "/agents/petty-cash"), await signIn("ben")];
  await button(ada, "Freeze").click();
  await ada.getByLabel("Reason").fill("Odd payments");
  await button(ada, "Sign and freeze").click();
  const cleo = await signIn("cleo", "/queue?agent=petty-cash");
  await expect(rowsOf(cleo).first()).toContainText("Agent is frozen");

  await button(ada, "Unfreeze").first().click();
  await button(ada, "Sign and propose").click();
  await ada.waitForURL(/changes/);
  await cleo.goto(ada.url());
  await expect(cleo.getByText("This change still waits for a signature")).toBeVisible();
  await ben.goto("/agents/petty-cash");
  await button(ben, "Unfreeze").first().click();
  await expect(ben.getByRole("dialog")).toContainText("Yours is the last signature");
  await button(ben, "Countersign").click();
  await expect(button(ben, "Freeze")).toBeVisible();

  await ada.goto("/payees/sample-security");
  await button(ada, "Edit").click();
  await ada.getByLabel("IBAN").fill("DE02120300000000202051");
  await button(ada, "Sign and propose").click();
  await expect(ada.getByRole("dialog", { name: "Before you sign" })).toContainText(/Cancels \d+ intent/);
  await button(ada, "Sign").click();
  await expect(ada.getByRole("heading", { level: 1 })).toContainText("Change the bank account of the payee");
  expect(await verdictOn(demo.data, { env: demo.env })).toBe("valid");
});
