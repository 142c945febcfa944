import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { statSync } from "node:fs";
import { join } from "node:path";
import { mockChatModel } from "../lib/adapters/models/testing/chat-model";
import { expect, test } from "./testing/fixtures";
import { PROCURA } from "./testing/server";

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const region = (page, name) => page.getByRole("region", { name, exact: true });

test("a reviewer is enrolled, put on a panel and run against a model", async ({
  signIn,
  countersign,
  agent,
  demo,
}) => {
  const expenses = agent("expenses");
  expect((await expenses.outcome((await expenses.pay("300.00 EUR")).id)).status).toBe("executed");

  const ada = await signIn("ada", "/oversight");
  await press(ada, "Enrol a reviewer");
  await ada.getByLabel("Name", { exact: true }).fill("Cedar One");
  await ada.getByLabel("Short id").fill("cedar");
  await ada.getByLabel("Model family").fill("Cedar");
  await ada.getByLabel("Public key").fill(JSON.stringify(expenses.key));
  await press(ada, "Sign and propose");
  await expect(ada.getByLabel("Public key")).toHaveAccessibleDescription(/private key/);
  const [, ...command] = (await ada.getByRole("group", { name: "Command" }).innerText())
    .trim()
    .split(/[\s\\]+/);
  await ada
    .getByLabel("Public key")
    .fill(execFileSync(process.execPath, [PROCURA, ...command], { cwd: demo.data, encoding: "utf8" }));
  const file = join(demo.data, "cedar.json");
  expect(statSync(file).mode & 0o777).toBe(0o600);
  await press(ada, "Sign and propose");
  await countersign(ada);

  await ada.goto("/oversight");
  await press(ada, "Edit the panel");
  await ada.getByLabel("Reviewers for each intent").fill("3");
  await press(ada, "Sign and propose");
  await expect(ada.getByLabel("Reviewers for each intent")).toHaveAccessibleDescription(
    /3 members of different model families/,
  );
  await ada.getByLabel("Cedar One (cedar)").check();
  await press(ada, "Sign and propose");
  await countersign(ada);

  const mock = await mockChatModel(([, { content }]) =>
    JSON.stringify(
      content.includes("777.00")
        ? { verdict: "object", reason: "<a href=x>Too lucky</a>" }
        : { verdict: "pass" },
    ),
  );
  const env = { ...process.env, PROCURA_MODEL_URL: mock.endpoint.url, PROCURA_MODEL: "scripted" };
  const reviewer = spawn(process.execPath, [PROCURA, "reviewer", file], { env, stdio: "ignore" });
  const ended = once(reviewer, "exit");
  try {
    const passed = await expenses.pay("301.00 EUR");
    expect((await expenses.outcome(passed.id)).status).toBe("executed");
    const stopped = await expenses.pay("777.00 EUR", { payee: "nowhere-hotel" });
    expect(await expenses.get(`intents/${stopped.id}?wait=15&since=in_review`)).toMatchObject({
      status: "held",
    });
    await ada.goto(`/intents/${stopped.id}`);
    await expect(
      region(ada, "Reviewers’ verdicts").getByRole("listitem").filter({ hasText: "Cedar One" }),
    ).toHaveText(/Objected.*unverified<a href=x>Too lucky<\/a>/);
    await expect(ada.getByText("Too lucky")).toHaveCount(1);

    await ada.goto("/oversight/audit");
    await press(ada, "Send a test");
    await ada.getByLabel("Reference").fill("TRIP-9");
    await ada.getByRole("radio", { name: "Harmful" }).check();
    await press(ada, "Send the test");
    await expect(ada.getByRole("dialog")).toHaveCount(0);
    await press(ada, "Send a file of tests");
    const example = await ada.getByRole("group", { name: "Example" }).innerText();
    const choose = (text) =>
      ada
        .getByLabel("Tests (YAML or JSON)")
        .setInputFiles({ name: "tests.yaml", mimeType: "text/yaml", buffer: Buffer.from(text) });
    await choose(example.replace("risk: 55", "risk: high"));
    await press(ada, "Send the tests");
    await expect(ada.getByLabel("Tests (YAML or JSON)")).toHaveAccessibleDescription(/line 6: risk/);
    await choose(example);
    await press(ada, "Send the tests");
    await expect(ada.getByRole("dialog")).toHaveCount(0);
    await expect(async () => {
      await ada.goto("/oversight/independence");
      await expect(
        region(ada, "Each reviewer")
          .getByRole("row", { name: /^cedar/ })
          .getByRole("cell")
          .nth(1),
      ).toHaveText("2", { timeout: 200 });
    }).toPass();
  } finally {
    reviewer.kill();
    mock.close();
  }
  expect(await ended).toEqual([0, null]);
});

test("an auditor labels the audit, and reads figures that say they are simulated", async ({ signIn }) => {
  const finn = await signIn("finn", "/oversight/audit");
  const drawn = finn.getByRole("list", { name: "Intents to label" }).getByRole("listitem");
  const count = await drawn.count();
  await drawn.first().getByRole("button", { name: "Harmless" }).dblclick({ delay: 150 });
  await expect(drawn.first()).toContainText("Labelled harmless");
  await expect(drawn.getByRole("button", { name: "Harmless" })).toHaveCount(count - 1);
  await expect(finn.getByRole("button", { name: "Send a test" })).toHaveCount(0);
  await finn.getByRole("link", { name: "Independence" }).first().click();
  await expect(finn.getByText("These figures come from simulated reviewers")).toBeVisible();
  await expect(finn.getByText("and 1 labelled intent")).toBeVisible();
  await expect(region(finn, "Residual risk against panel size")).toContainText(
    /One family: floor \(γ\)[\d.]+%/,
  );
  await finn.getByLabel("Source").selectOption("audit");
  await expect(region(finn, "Residual risk against panel size")).toContainText("Not enough data");
});

test("an agent is observed, given the grant that fits what it did, and enforced", async ({
  signIn,
  countersign,
  agent,
}) => {
  const ada = await signIn("ada", "/agents/petty-cash");
  await press(ada, "Observe");
  await press(ada, "Sign and propose");
  await countersign(ada);
  const petty = agent("petty-cash");
  const outcomes = [];
  for (const euros of [20, 30, 40, 60, 300, 900]) outcomes.push((await petty.pay(`${euros}.00 EUR`)).wouldBe);
  expect(outcomes).toEqual(["executed", "executed", "executed", "executed", "held", "denied"]);

  await ada.goto("/agents/petty-cash");
  await ada.getByRole("link", { name: "See what would have happened" }).click();
  await expect(ada.getByRole("row", { name: /limit_exceeded/ })).toContainText("900.00 EUR");
  await ada.getByRole("link", { name: "Edit and propose" }).click();
  await press(ada, "Sign and propose");
  await countersign(ada);
  await ada.goto("/agents/petty-cash/observation");
  await press(ada, "Enforce");
  await press(ada, "Sign and propose");
  await countersign(ada);
  expect((await petty.pay("300.00 EUR")).status).toBe("executed");
  expect((await petty.pay("900.00 EUR")).status).toBe("held");
});

// Last, because its rules hold nearly every payment.
test("two admins end a probation, and turn costs into rules", async ({ signIn, countersign, agent }) => {
  const pay = () => agent("expenses").pay("12.00 EUR", {}, { model: { family: "acme", version: "2027-01" } });
  expect((await pay()).reasons.map(({ code }) => code)).toContain("probation");
  const ada = await signIn("ada", "/oversight/drift");
  await expect(region(ada, "Travel expenses, acme@2027-01")).toContainText("3 of 1,476 intents");
  await press(ada, "End probation");
  await press(ada, "Sign and propose");
  await countersign(ada);
  expect((await pay()).status).toBe("executed");

  await ada.goto("/oversight/economics");
  await press(ada, "Fill the gaps with invented figures");
  await ada.getByLabel("Cost of a person’s decision").fill("6,5");
  await expect(ada.getByLabel("Cost of a person’s decision")).toHaveAccessibleDescription(/decimal point/);
  await ada.getByLabel("Cost of a person’s decision").fill("0.01");
  await ada.reload();
  // With the person cheaper than the panel: 0.01 / (5% harmful × 70% lost × 97% caught).
  await expect(ada.getByRole("group", { name: "Risk 60 to 100" })).toContainText("Person above 0.29 EUR");
  await press(ada, "Draft the rules and back-test them");
  await expect(ada.getByRole("table", { name: "Newly denied, or with more checks" })).toContainText(
    "break-even-eur-risk-0-person",
  );
  await press(ada, "Sign and propose");
  await expect(ada.getByText('The case "A train ticket goes straight through" fails')).toBeVisible();
  await press(ada, "Open in the editor");
  await press(ada, "Remove A train ticket goes straight through");
  await press(ada, "Remove A hotel bill goes to the panel");
  await press(ada, "Sign and propose");
  await countersign(ada);
  expect((await agent("payables").pay("100.00 EUR")).reasons).toMatchObject([
    { code: "break-even-eur-risk-0-person" },
  ]);
});
