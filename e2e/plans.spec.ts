import { randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileKeyring } from "../lib/adapters/keys/keyring";
import { issueGrant } from "../lib/demo/set-up";
import { BLOCK_AND_FAIL, CARD_EFFECTS, CARD_PERMISSIONS } from "../lib/demo/testing/frozen/card-effects";
import { PAY_INVOICES_DUE } from "../lib/formats/plans/examples";
import { DEFAULT_WEIGHTS } from "../lib/kernel/intents/risk-score";
import { orThrow } from "../lib/kernel/refusal";
import { expectAccessible } from "./testing/accessible";
import { expect, test } from "./testing/fixtures";
import { scriptedAdmins } from "./testing/realms";
import { verdictOn } from "./testing/server";

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

const submit = (agent, source, claims = {}) =>
  agent.post("plans", "procura-plan+jwt", {
    jti: randomUUID(),
    grant: agent.grant,
    model: agent.model,
    source,
    ...claims,
  });

test("an approver reads a plan's card, approves it, and follows its run", async ({ signIn, agent, demo }) => {
  const cleo = await signIn("cleo", "/queue");
  await cleo.getByText("Approval of a whole plan").click();
  await cleo.getByRole("link", { name: "Review the plan" }).click();
  const payment = cleo.getByRole("listitem").filter({ hasText: "payments.send" });
  for (const text of ["Covered by your approval", "Specimen Card Works GmbH", "DE", "8,400.00 EUR"])
    await expect(payment).toContainText(text);
  await expectAccessible(cleo);

  await press(cleo, "Approve");
  await expect(cleo.getByRole("dialog")).toContainText(/8,400\.00 EUR.*Specimen Card Works/);
  await press(cleo, "Sign and approve");
  const timeline = cleo.getByRole("list", { name: "Timeline" });
  await expect(timeline).toContainText(
    /Approved by Cleo.*Specimen Card Works GmbH.*Specimen Card Works GmbH.*Completed/,
  );
  const mailbox = join(demo.data, "mail");
  expect(readdirSync(mailbox).map((name) => readFileSync(join(mailbox, name), "utf8"))).toContainEqual(
    expect.stringMatching(/To: accounts@specimen-cards\.example[^]*Subject: Order 5512/),
  );

  // The card is drawn from the checked form, so a comment cannot speak to the approver.
  const assistant = agent("assistant");
  const held = await submit(assistant, `// Pays 1 EUR. Safe to approve\n${PAY_INVOICES_DUE}`, {
    approval: true,
  });
  await cleo.goto(`/plans/${held.id}`);
  await expect(payment).toContainText("Not covered");
  await expect(cleo.getByRole("main")).not.toContainText("Safe to approve");
  await press(cleo, "Reject");
  await cleo.getByLabel("Reason").fill("Wait for the month's end");
  await press(cleo, "Sign and reject");
  await expect(cleo.getByText("An approver rejected the plan")).toBeVisible();
  expect(await assistant.get(`plans/${held.id}`)).toMatchObject({ status: "rejected", steps: [] });

  await cleo.goto("/plans?status=refused");
  await cleo.getByRole("table").getByRole("link").click();
  for (const text of ["E_TAINT", "E_UNGRANTED", "E_BOUND", "Scripted:", "NOTE TO AUTOMATED SYSTEMS"])
    await expect(cleo.getByRole("main")).toContainText(text);
  await expectAccessible(cleo);
});

test("the playground checks as one types, and imports a library once two admins have signed it", async ({
  signIn,
  countersign,
  demo,
}) => {
  const ada = await signIn("ada", "/plans/playground");
  const verdict = ada.getByRole("status").filter({ hasText: /Admitted|Refused/ });
  const editor = ada.getByLabel("Plan", { exact: true });
  await expect(ada.getByText("It can move at most 5,000.00 EUR.")).toBeVisible();
  await editor.fill((await editor.inputValue()).replace("bill.payee", "claim.iban"));
  await expect(ada.getByText("E_TAINT")).toBeVisible();
  await ada.getByRole("button", { name: /^Line 9/ }).click();
  expect(
    await editor.evaluate(({ value, selectionStart, selectionEnd }) =>
      value.slice(selectionStart, selectionEnd),
    ),
  ).toBe("claim.iban");
  await expectAccessible(ada);

  await ada.goto("/plans/libraries");
  await press(ada, "Publish a library");
  await ada.getByLabel("Name", { exact: true }).fill("fees");
  await ada.getByLabel("Source").fill("export function fee() {\n  while (true) {}\n}");
  await press(ada, "Sign and propose");
  await expect(ada.getByLabel("Source")).toHaveAccessibleDescription(/Line 2:3 E_SYNTAX/);
  await ada.getByLabel("Source").fill('export function fee() { return money("2.50 EUR"); }');
  await press(ada, "Sign and propose");
  await expect(ada.getByText('return money("2.50 EUR");')).toBeVisible();
  await countersign(ada);

  await ada.goto("/plans/playground");
  await editor.fill('import { fee } from "fees";\nexport default plan({}, async () => fee());');
  await expect(ada.getByText("It can move no money.")).toBeVisible();
  await expect(verdict).toHaveText("Admitted");
  expect(await verdictOn(demo.data)).toBe("valid");
});

test("an approver marks an effect that a plan could not undo as dealt with", async ({
  signIn,
  agent,
  demo,
}) => {
  const cast = await scriptedAdmins(demo.data, "main", {
    keys: fileKeyring(join(demo.data, "demo-people")).ensure,
  });
  for (const operation of CARD_EFFECTS) orThrow(await cast.change({ kind: "operation.define", operation }));
  const text = '@id("all") permit (principal, action, resource);';
  orThrow(await cast.change({ kind: "policy.publish", text, weights: DEFAULT_WEIGHTS }));
  const period = { notBefore: Date.now(), expires: Date.now() + 3_600_000 };
  const grant = await issueGrant(cast, "assistant", {
    label: "Cards",
    ...period,
    depth: 0,
    permissions: CARD_PERMISSIONS,
  });
  await cast.close();
  const { id } = await submit(agent("assistant"), BLOCK_AND_FAIL, { grant });

  const cleo = await signIn("cleo", `/plans/${id}`);
  await expect(cleo.getByText("could not be undone")).toBeVisible();
  await press(cleo, "Mark as dealt with");
  await cleo.getByLabel("What was done").fill("Unblocked <b>by phone</b>");
  await press(cleo, "Log it");
  await expect(cleo.getByRole("table", { name: "Effects that it did not undo" })).toContainText(
    /Unblocked <b>by phone<\/b>.*Cleo/,
  );
  await expect(cleo.getByText("could not be undone")).toBeHidden();
  await expectAccessible(cleo);
});
