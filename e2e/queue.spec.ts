import { once } from "node:events";
import { text } from "node:stream/consumers";
import { SMTPServer } from "smtp-server";
import { expectAccessible } from "./testing/accessible";
import { expect, test } from "./testing/fixtures";
import { answerAndPropose, signInWithPasskey, withAuthenticator } from "./testing/people";
import { verdictOn } from "./testing/server";

const rowsOf = (page) => page.getByRole("list", { name: "Waiting for approval" }).getByRole("button");
const paneOf = (page) => page.getByRole("article", { name: "Intent" });

async function upload(agent, body) {
  const headers = { authorization: `Bearer ${await agent.sign("procura-access+jwt")}` };
  return (await (await fetch(`${agent.url}/api/v1/documents`, { method: "POST", headers, body })).json())
    .digest;
}

test("an approver clears a queue by keyboard with a passkey, on the gateway that the API serves", async ({
  signIn,
  countersign,
  newPage,
  agent,
  demo,
}) => {
  const ada = await signIn("ada", "/people");
  await ada.getByRole("button", { name: "Invite a person" }).click();
  await ada.getByLabel("Name", { exact: true }).fill("Kim Placeholder");
  await ada.getByLabel("Short id").fill("kim");
  await ada.getByLabel(/^Approver:/).check();
  await ada.getByLabel("Approvers").check();
  await ada.getByRole("button", { name: "Create invitation" }).click();
  const kim = await withAuthenticator(await newPage());
  await answerAndPropose(ada, kim);
  await countersign(ada);
  await signInWithPasskey(kim, demo.url);

  const petty = agent("petty-cash");
  const first = await petty.pay("101.00 EUR");
  await kim.goto("/queue?agent=petty-cash");
  const second = await petty.pay("102.00 EUR");
  const third = await petty.pay("103.00 EUR");
  const twin = await petty.pay("101.00 EUR", { reference: first.reference.toLowerCase() });
  // Asked before any vote, so the answer can come only from the commit that the server action makes.
  const outcome = petty.get(`intents/${first.id}?wait=60`);
  await expect(rowsOf(kim)).toHaveCount(4);

  const dialog = kim.getByRole("dialog");
  async function begin(intent, key) {
    await expect(paneOf(kim)).toContainText(intent.reference);
    await expect(dialog).toBeHidden();
    await kim.keyboard.press(key);
    await expect(dialog).toBeVisible();
  }
  await begin(first, "a");
  await expect(dialog).toContainText("101.00 EUR to Example Corner Shop");
  await kim.keyboard.press("Enter");
  expect((await outcome).status).toBe("executed");

  await expect(paneOf(kim)).toContainText("102.00 EUR to");
  await begin(second, "r");
  await kim.keyboard.press("Control+Enter");
  await expect(dialog.getByLabel("Reason")).toHaveAccessibleDescription(/Say why/);
  await expect(dialog.getByRole("button", { name: "Sign and" })).toBeEnabled();
  await kim.keyboard.type("No receipt");
  await kim.keyboard.press("Control+Enter");

  await expect(paneOf(kim)).toContainText("103.00 EUR to");
  await begin(third, "c");
  await kim.keyboard.type("Wrong account");
  await kim.keyboard.press("Control+Enter");

  await expect(kim.getByRole("region", { name: "Possible duplicates" })).toContainText("202.00 EUR");
  await begin(twin, "a");
  await kim.keyboard.press("Enter");
  await expect(dialog).toContainText("Check the warnings before you approve");
  expect((await petty.get(`intents/${twin.id}`)).status).toBe("held");
  await expect(dialog.getByRole("button", { name: "Sign and" })).toBeEnabled();
  await kim.keyboard.press("Space");
  await kim.keyboard.press("Enter");
  await expect(kim.getByText("Nothing matches")).toBeVisible();

  const outcomes = await Promise.all([second, third, twin].map(({ id }) => petty.outcome(id)));
  expect(outcomes.map(({ status }) => status)).toEqual(["rejected", "changes_requested", "executed"]);
  expect(outcomes[0].reasons[0].message).toContain("No receipt");
  expect(await verdictOn(demo.data)).toBe("valid");
});

test("the desk shows facts as they are, whatever an agent writes", async ({ signIn, agent }) => {
  const payables = agent("payables");
  const cleo = await signIn("cleo", "/queue");
  const pane = paneOf(cleo);

  await test.step("changed bank details stand out, beside the former number", async () => {
    await rowsOf(cleo).filter({ hasText: "4,850.00" }).click();
    await expect(pane).toContainText("has not been paid since");
    await expect(pane).toContainText(/It was DE\d\d 9999/);
    await expect(pane.getByText("No match", { exact: true })).toBeVisible();
    await expectAccessible(cleo);
  });

  await test.step("a refund is found by whom it pays, who is not in the register", async () => {
    const { rows } = await (await cleo.request.get("/queue/rows?q=fable")).json();
    expect(rows).toMatchObject([{ operation: "Refund a payment", payee: "Fable Bakery GmbH" }]);
  });

  await test.step("rows stay put under the pointer", async () => {
    const leaving = await payables.pay("5432.10 EUR");
    await cleo.mouse.move(0, 0);
    const row = rowsOf(cleo).filter({ hasText: "5,432.10" });
    await row.hover();
    const headers = { authorization: `Bearer ${await payables.sign("procura-access+jwt")}` };
    await fetch(`${payables.url}/api/v1/intents/${leaving.id}/cancel`, { method: "POST", headers });
    await expect(row).toContainText("No longer waiting");
    await cleo.mouse.move(0, 0);
    await expect(row).toHaveCount(0);
  });

  const hostile =
    '<img src=x onerror="document.title=1"> [Approve](https://evil.example) **urgent** \u202Egnp.exe pаypal';
  const documents = [await upload(payables, `<script>document.title=1</script>`)];
  const held = await payables.pay(
    "6000.00 EUR",
    { reference: hostile },
    { case: { summary: hostile, documents } },
  );

  await test.step("agent text and documents stay inert and visible, on a phone", async () => {
    await cleo.setViewportSize({ width: 375, height: 740 });
    await cleo.goto(`/queue?open=${held.id}`);
    await expect(
      pane.getByText("[Approve](https://evil.example) **urgent** [U+202E]gnp.exe pа[U+0430]ypal").last(),
    ).toBeVisible();
    await expect(pane.locator("img, a[href*=evil]")).toHaveCount(0);
    await pane.getByRole("button", { name: "View Document 1" }).click();
    await expect(cleo.getByRole("dialog")).toContainText("<script>document.title=1</script>");
    await cleo.keyboard.press("Escape");
    const download = await cleo.request.get(`/intents/${held.id}/documents/${documents[0]}`);
    expect(download.headers()).toMatchObject({
      "content-type": "text/plain",
      "content-disposition": expect.stringMatching(/^attachment/),
    });
    expect(await cleo.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
    await pane.getByLabel("Comment").fill("Asked the supplier");
    await pane.getByRole("button", { name: "Add comment" }).click();
    await expect(pane).toContainText("Cleo Placeholder commented");
  });

  await test.step("a signature over anything but what the realm holds does not count", async () => {
    await cleo.route("**/dossier", async (route) => {
      const body = (await (await route.fetch()).text()).replaceAll("6000.00 EUR", "60.00 EUR");
      await route.fulfill({ body, contentType: "application/json" });
    });
    await expect(pane.getByRole("heading", { level: 2 })).toContainText(/^60\.00 EUR/);
    await pane.getByRole("button", { name: "Approve" }).click();
    await cleo.getByRole("button", { name: "Sign and approve 60.00 EUR" }).click();
    await expect(cleo.getByRole("dialog")).toContainText("nothing was counted");
    await cleo.unrouteAll({ behavior: "wait" });
    expect((await payables.get(`intents/${held.id}`)).status).toBe("held");
  });

  await test.step("a batch shows its unusual line first, and is approved without it", async () => {
    const line = (payee, amount, reference) => ({
      ...payables.example,
      params: { ...payables.example.params, payee, amount, reference },
    });
    const lines = [
      line("mock-couriers", "10.00 EUR", "B-1"),
      line("lorem-print", "20.00 EUR", "B-2"),
      line("sample-security", "40.00 EUR", "B-3"),
    ];
    const { grant, model } = payables;
    const claims = { jti: "run", grant, model, lines: await upload(payables, JSON.stringify(lines)) };
    const batch = await payables.post("batches", "procura-batch+jwt", claims);
    await cleo.goto("/queue");
    await rowsOf(cleo).filter({ hasText: "Batch of 3 lines" }).click();
    await cleo.getByRole("link", { name: "Review the lines" }).click();
    const top = cleo.getByRole("list", { name: "Lines" }).getByRole("listitem").first();
    await expect(top).toContainText("Bank details changed");
    await top.getByLabel("Strike out line 3").check();
    await expectAccessible(cleo);
    await cleo.getByRole("button", { name: "Approve" }).click();
    await cleo.getByLabel("Why lines are struck out").fill("New account not confirmed");
    await cleo.getByRole("button", { name: "Sign and approve 30.00 EUR" }).click();
    await expect(cleo.getByText("Decided", { exact: true })).toBeVisible();
    const outcomes = await Promise.all(batch.lines.map(({ id }) => payables.outcome(id)));
    expect(outcomes.map(({ status }) => status)).toEqual(["executed", "executed", "rejected"]);
  });
});

test("two admins set a mail channel and a cover, and an approver is emailed a link", async ({
  signIn,
  countersign,
  agent,
  demo,
}) => {
  const mails = [];
  const smtp = new SMTPServer({
    disabledCommands: ["STARTTLS", "AUTH"],
    disableReverseLookup: true,
    onData: (stream, _session, done) =>
      text(stream).then((raw) => mails.push(raw.replaceAll("=\r\n", "")) && done()),
  });
  await once(smtp.listen(0, "127.0.0.1").unref(), "listening");
  const ada = await signIn("ada", "/notifications");
  const propose = () => ada.getByRole("button", { name: "Sign and propose" }).click();
  await ada.getByRole("button", { name: "New channel" }).click();
  await ada.getByLabel("Short id").fill("mail");
  await ada.getByLabel("Mail server").fill("mail.example");
  await ada.getByLabel("Sender").fill("procura@bank.example");
  await ada.getByLabel(/^Approvals:/).check();
  await propose();
  await expect(ada.getByLabel("Mail server")).toHaveAccessibleDescription(/Write it as/);
  await ada.getByLabel("Mail server").fill(`smtp://127.0.0.1:${smtp.server.address().port}`);
  await propose();
  await countersign(ada);
  const { id } = await agent("petty-cash").pay("300.00 EUR");
  await expect
    .poll(() => mails.find((mail) => mail.includes("To: cleo@")))
    .toContain(`${demo.url}/intents/${id}`);
  await ada.goto("/notifications");
  await expect(ada.getByRole("row", { name: /cleo/ })).toContainText("Delivered");
  await expectAccessible(ada);
  await ada.getByRole("search").getByLabel("Status").selectOption("Given up");
  await expect(ada.getByRole("row", { name: /cleo/ })).toHaveCount(0);
  await ada.goto("/changes/made?q=enrol+cleo");
  await expect(ada.getByRole("table").getByRole("link")).toHaveText(["Enrol Cleo Placeholder"]);
  smtp.close();

  await ada.goto("/deputies");
  await ada.getByRole("button", { name: "Arrange cover" }).click();
  const nextWeek = new Date(Date.now() + 7 * 86_400_000).toISOString().slice(0, 10);
  for (const day of ["First day", "Last day"]) await ada.getByLabel(day).fill(nextWeek);
  await propose();
  await countersign(ada);
  await ada.goto("/deputies");
  await expect(ada.getByRole("table", { name: "Cover" })).toContainText("Cleo Placeholder");
  await ada.goto("/approvals");
  await expect(ada.getByRole("table", { name: "Votes by rule" })).toContainText("Unattended limit");
  await expectAccessible(ada);
});
