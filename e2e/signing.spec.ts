import { randomUUID } from "node:crypto";
import { expect, test } from "./testing/fixtures";
import { holdAnswers, startCheckService } from "./testing/slow-checks";

test.describe.configure({ mode: "serial" });

const button = (page, name) => page.getByRole("button", { name, exact: true });
const paneOf = (page) => page.getByRole("article", { name: "Intent" });
const headlineOf = (page) => paneOf(page).locator("h2").first();
const statusOf = async (agent, { id }) => (await agent.get(`intents/${id}`)).status;

let checks;
test.beforeAll(async () => (checks = await startCheckService()));
test.afterAll(() => checks.close());

async function expectUndismissable(page) {
  const dialog = page.getByRole("dialog");
  await expect(button(dialog, "Close")).toBeDisabled();
  for (let presses = 0; presses < 3; presses++) await page.keyboard.press("Escape");
  await page.mouse.click(2, 2);
  await expect(dialog).toBeVisible();
  await expect(dialog.locator("button:enabled, textarea:enabled")).toHaveCount(0);
}

test("two admins set a name check service", async ({ signIn, countersign }) => {
  const ada = await signIn("ada", "/checks");
  await button(ada, "Edit").last().click();
  await ada.getByLabel("Address").fill(checks.url);
  await button(ada, "Sign and propose").click();
  await countersign(ada);
});

test("keys pressed while a slow vote is on its way reach no other payment", async ({ signIn, agent }) => {
  const petty = agent("petty-cash");
  const held = [];
  for (const euros of [101, 102, 103, 104, 105]) held.push(await petty.pay(`${euros}.00 EUR`));
  const cleo = await signIn("cleo", "/queue?agent=petty-cash");
  const dialog = cleo.getByRole("dialog");
  await expect(headlineOf(cleo)).toContainText("101.00 EUR");

  const [asked, answer] = [checks.slowDown(), await holdAnswers(cleo)];
  await cleo.keyboard.press("a");
  await expect(dialog).toContainText("101.00 EUR");
  await cleo.keyboard.press("Enter");
  await asked;
  await expectUndismissable(cleo);
  await cleo.keyboard.type("jjjr");
  await expect(dialog).toContainText(/Approve this intent.*101\.00 EUR/);

  // The answer comes in the middle of what is meant as a rejection, and the typing goes on after it.
  answer();
  while (!(await headlineOf(cleo).allInnerTexts()).join().includes("102.00"))
    await cleo.keyboard.type("not ", { delay: 30 });
  await cleo.keyboard.type("a valid invoice, ask Jack");
  await expect(dialog).toBeHidden();
  await cleo.keyboard.press("Enter");
  await cleo.keyboard.press("Escape");
  await expect(headlineOf(cleo)).toContainText("102.00 EUR");

  // After a pause, "a" does open the confirmation. The words after it must not sign.
  await cleo.keyboard.press("a");
  await expect(dialog).toContainText("102.00 EUR");
  await cleo.keyboard.type(" wrong account");
  await cleo.keyboard.press("Enter");
  await expect(button(dialog, "Cancel")).toBeEnabled();
  await button(dialog, "Cancel").click();

  expect((await petty.outcome(held[0].id)).status).toBe("executed");
  for (const other of held.slice(1)) expect(await statusOf(petty, other)).toBe("held");
});

test("an answer that comes after the approver has gone back leaves them where they are", async ({
  signIn,
  agent,
}) => {
  const petty = agent("petty-cash");
  const cleo = await signIn("cleo", "/queue?agent=payables");
  await cleo.getByRole("link", { name: /^All held/ }).click();
  await cleo.waitForURL(/show=all/);
  await cleo.getByRole("search").getByLabel("Agent").selectOption("petty-cash");
  await expect(headlineOf(cleo)).toContainText("102.00 EUR");

  const [asked, answer] = [checks.slowDown(), await holdAnswers(cleo)];
  await cleo.getByRole("button", { name: /^Approve/ }).click();
  await button(cleo, "Sign and approve 102.00 EUR").click();
  await asked;
  await cleo.goBack();
  answer();
  await expect(cleo.getByRole("dialog")).toBeHidden();
  await expect(cleo.getByRole("article").first()).not.toContainText("Corner Shop");
  await expect(cleo).toHaveURL("/queue?agent=payables");
  expect((await petty.get("intents?status=held")).items).toHaveLength(3);
});

test("on a batch for two people, nothing looks struck out that would be paid", async ({ signIn, agent }) => {
  const payables = agent("payables");
  const lines = ["110000.00 EUR", "20.00 EUR", "30.00 EUR"].map((amount) => ({
    ...payables.example,
    params: { ...payables.example.params, amount, reference: randomUUID().slice(0, 8) },
  }));
  const batch = await payables.batch(lines);
  const cleo = await signIn("cleo", `/batches/${batch.id}`);
  await cleo.getByLabel("Strike out line 2").check();
  await expect(cleo.getByText("To strike out")).toBeVisible();
  await expect(cleo.getByText("Struck out", { exact: true })).toHaveCount(0);
  await cleo.getByLabel("Strike out line 2").uncheck();

  const [asked, answer] = [checks.slowDown(), await holdAnswers(cleo)];
  await cleo.getByRole("button", { name: /^Approve/ }).click();
  const warnings = cleo.getByLabel("I have checked these warnings");
  if (await warnings.count()) await warnings.check();
  await cleo.getByRole("button", { name: "Sign and approve" }).click();
  await asked;
  await expectUndismissable(cleo);
  answer();
  await expect(cleo.getByText("Approvals: 1 of 2")).toBeVisible();
  await expect(cleo.getByLabel(/^Strike out line/)).toHaveCount(0);

  await button(cleo, "Stop line 2").click();
  await expect(cleo.getByRole("dialog")).toContainText("Stops 1 intent, 20.00 EUR");
  await cleo.getByLabel("Reason").fill("Already paid by card");
  await button(cleo, "Sign and stop").click();
  await expect(cleo.getByRole("region", { name: "Activity" })).toContainText(
    /signed a stop.*Already paid by card/,
  );
  const dev = await signIn("dev", `/batches/${batch.id}`);
  await dev.getByRole("button", { name: /^Approve/ }).click();
  for (const box of await dev.getByLabel("I have checked these warnings").all()) await box.check();
  await button(dev, "Sign and approve 110,030.00 EUR").click();
  const outcomes = await Promise.all(batch.lines.map(({ id }) => payables.outcome(id)));
  expect(outcomes.map(({ status }) => status)).toEqual(["executed", "cancelled", "executed"]);
});

test("the dialogs of a plan and of a change stay until their answer has come", async ({ signIn }) => {
  const cleo = await signIn("cleo", "/queue");
  await cleo.getByText("Approval of a whole plan").click();
  await cleo.getByRole("link", { name: "Review the plan" }).click();
  await button(cleo, "Approve").click();
  const planAnswer = await holdAnswers(cleo);
  await button(cleo, "Sign and approve").click();
  await expectUndismissable(cleo);
  planAnswer();
  await expect(cleo.getByRole("list", { name: "Timeline" })).toContainText("Approved by Cleo");

  const ada = await signIn("ada", "/people/eva");
  await button(ada, "Suspend").click();
  await ada.getByLabel("Reason").fill("Lost her laptop");
  const changeAnswer = await holdAnswers(ada);
  await button(ada, "Sign and suspend").click();
  await expectUndismissable(ada);
  await expect(ada.getByText("Suspended", { exact: true })).toHaveCount(0);
  changeAnswer();
  await expect(ada.getByText("Suspended", { exact: true })).toBeVisible();
  await expect(ada.getByRole("dialog")).toBeHidden();
});
