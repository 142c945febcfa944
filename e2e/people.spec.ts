import { expect, test } from "./testing/fixtures";

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

test("a group's limit is checked beside its field, and takes effect at the second signature", async ({
  signIn,
  countersign,
}) => {
  const ada = await signIn("ada", "/people");
  await press(ada, "New group");
  await ada.getByLabel("Name", { exact: true }).fill("Branch managers");
  await ada.getByLabel("Short id").fill("branch");
  await ada.getByLabel("Signing limits").fill("20000.00 EUR\n5.123 USD");
  await press(ada, "Sign and propose");
  await expect(ada.getByLabel("Signing limits")).toHaveAccessibleDescription(/5\.123 USD/);
  await ada.getByLabel("Signing limits").fill("20,000.00 EUR");
  await expect(ada.getByLabel("Signing limits")).not.toHaveAccessibleDescription(/5\.123 USD/);
  await press(ada, "Sign and propose");
  await expect(ada.getByText("Waiting for a second signature")).toBeVisible();
  await expect(ada.getByRole("button", { name: "Countersign" })).toHaveCount(0);
  await countersign(ada);
  await ada.goto("/people");
  await expect(ada.getByRole("row", { name: /Branch managers/ })).toContainText("20,000.00 EUR");
});

test("two admins editing one person do not overwrite each other", async ({ signIn, countersign }) => {
  const [ada, late] = [await signIn("ada", "/people/finn"), await signIn("ben", "/people/finn")];
  for (const [page, email] of [
    [ada, "audit@bank.example"],
    [late, "late@bank.example"],
  ]) {
    await press(page, "Edit");
    await page.getByLabel("Email").fill(email);
  }
  await press(ada, "Sign and propose");
  await expect(ada.getByRole("row", { name: /Email/ })).toContainText("audit@bank.exampleChanged");
  await countersign(ada);
  await press(late, "Sign and propose");
  await expect(late.getByText("Someone else changed this")).toBeVisible();
  await expect(late.getByLabel("Email")).toHaveValue("late@bank.example");
});

test("one admin suspends a person, whose session ends at once", async ({ signIn }) => {
  const [ada, eva] = [await signIn("ada", "/people/eva"), await signIn("eva", "/people/eva")];
  await press(ada, "Suspend");
  await ada.getByLabel("Reason").fill("Lost her laptop");
  await press(ada, "Sign and suspend");
  await expect(ada.getByText("Why they are suspended").locator("..")).toContainText("Lost her laptop");
  await expect(ada.getByText("Suspended", { exact: true })).toBeVisible();
  await eva.reload();
  await eva.getByRole("button", { name: /^Eva/ }).click();
  await expect(eva.getByText("This person is suspended")).toBeVisible();
});

test("an admin's stolen session can sign nothing", async ({ signIn, newPage }) => {
  const ada = await signIn("ada", "/settings");
  const cookiesOnly = await newPage({ storageState: await ada.context().storageState() });
  await cookiesOnly.goto("/settings");
  await press(cookiesOnly, "Freeze everything");
  await cookiesOnly.getByLabel("Reason").fill("Odd payments");
  await press(cookiesOnly, "Sign and freeze");
  await expect(cookiesOnly.getByText("Your signing key is not in this browser")).toBeVisible();
});

test("a proposer withdraws a change of settings", async ({ signIn }) => {
  const ada = await signIn("ada", "/settings");
  await press(ada, "Edit");
  await ada.getByLabel("Hours to approve").fill("8");
  await press(ada, "Sign and propose");
  await expect(ada.getByRole("row", { name: /Time to approve/ })).toContainText("8 hours");
  const proposal = ada.url();
  await press(ada, "Withdraw");
  await expect(ada.getByText("The change has been withdrawn.")).toBeVisible();
  await ada.goto(proposal);
  await expect(ada.getByText("Withdrawn or declined by Ada")).toBeVisible();
});

test("a freeze signed in the console stops the API at once, and lifting it takes two", async ({
  signIn,
  countersign,
  agent,
}) => {
  const ada = await signIn("ada", "/settings");
  const pay = async () => (await agent("petty-cash").pay("5.00 EUR")).status;
  await press(ada, "Freeze everything");
  await ada.getByLabel("Reason").fill("Odd payments");
  await press(ada, "Sign and freeze");
  await expect(ada.getByText("Ada Example froze the whole realm")).toBeVisible();
  expect(await pay()).toBe("denied");
  await press(ada, "Unfreeze");
  await press(ada, "Sign and propose");
  await expect(ada.getByText("Waiting for a second signature")).toBeVisible();
  expect(await pay()).toBe("denied");
  await countersign(ada);
  expect(await pay()).toBe("executed");
});

test("a directory that two admins connect suspends a leaver, and its newcomer waits for them", async ({
  signIn,
  countersign,
  demo,
}) => {
  const ada = await signIn("ada", "/people");
  await press(ada, "Connect a directory");
  const token = await ada.getByRole("dialog").locator("code").innerText();
  await press(ada, "Sign and propose");
  await countersign(ada);
  const send = (method, path, body) =>
    fetch(`${demo.url}/scim/main/v2/${path}`, {
      method,
      headers: { authorization: `Bearer ${token}`, "content-type": "application/scim+json" },
      body: JSON.stringify(body),
    });

  const Operations = [{ op: "Replace", path: "active", value: "False" }];
  expect((await send("PATCH", "Users/cleo", { Operations })).status).toBe(200);
  expect(
    (await send("POST", "Users", { userName: "lee@bank.example", displayName: "Lee Sample" })).status,
  ).toBe(201);
  await ada.goto("/people");
  await expect(ada.getByRole("row", { name: /^Cleo/ })).toContainText("Suspended");
  await ada.goto("/changes");
  await expect(ada.getByRole("link", { name: "Enrol Lee Sample" })).toBeVisible();
});
