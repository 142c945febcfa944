import { generateKeyPairSync } from "node:crypto";
import { readFileSync } from "node:fs";
import { outsideAgent } from "./testing/agent";
import { expect, test } from "./testing/fixtures";
import { procura, verdictOn } from "./testing/server";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const region = (page, name) => page.getByRole("region", { name, exact: true });
const group = (page, name) => page.getByRole("group", { name, exact: true });
const propose = (page) => button(page, "Sign and propose").click();
const codesOf = ({ reasons }) => reasons.map(({ code }) => code);

async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return download.path();
}

async function openGrant(page, label) {
  await page.goto("/grants");
  await page.getByRole("link", { name: label }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(label);
}

test("a new operation is granted to a new agent, which is then suspended and given a new key", async ({
  signIn,
  countersign,
  demo,
}) => {
  test.slow();
  const ada = await signIn("ada", "/operations/new");
  let keyFile, clerk;
  const reverse = (amount, fee) => clerk.propose({ operation: "charges.reverse", params: { amount, fee } });

  await test.step("define the operation", async () => {
    await ada.getByLabel("Title").fill("Reverse a charge");
    await ada.getByLabel("Name for programs").fill("Reverse");
    await button(ada, "Add a parameter").click();
    for (const [place, name, type] of [
      [1, "amount", "Money"],
      [2, "fee", "Text"],
    ]) {
      await group(ada, `Parameter ${place}`).getByLabel("Name").fill(name);
      await group(ada, `Parameter ${place}`).getByLabel("Label").fill(name);
      await group(ada, `Parameter ${place}`).getByLabel("Type").selectOption({ label: type });
    }
    await group(ada, "Duplicates").getByLabel("fee").check();
    await propose(ada);
    await expect(ada.getByLabel("Name for programs")).toHaveAccessibleDescription(
      /two words joined by a dot/,
    );
    await ada.getByLabel("Name for programs").fill("charges.reverse");
    await propose(ada);
    await countersign(ada);
  });

  await test.step("enrol the agent", async () => {
    await ada.goto("/agents");
    await button(ada, "Enrol an agent").click();
    await ada.getByLabel("Name").fill("Fee clerk");
    await ada.getByLabel("Owner").selectOption("ada");
    await ada.getByLabel("Trusted model versions").fill("acme@7");
    await ada.getByLabel("Public key").fill('{"kty":"OKP","d":"secret"}');
    await propose(ada);
    await expect(ada.getByLabel("Public key")).toHaveAccessibleDescription(/This is a private key/);
    keyFile = await downloaded(ada, "Generate a key in this browser");
    await propose(ada);
    await countersign(ada);
  });

  await test.step("grant it, seeing the worst case first", async () => {
    await ada.goto("/grants/new?agent=fee-clerk");
    await ada.getByLabel("Name").fill("Goodwill reversals");
    await ada.getByLabel("Add an operation").selectOption("charges.reverse");
    await group(ada, "Hard limits").getByLabel("Each action").fill("200");
    const unattended = group(ada, "Unattended limits");
    await button(unattended, "Add a limit in EUR").click();
    await unattended.getByLabel("Actions").fill("4");
    await propose(ada);
    await expect(unattended.getByRole("alert")).toContainText("needs a finite bound");
    await unattended.getByLabel("Each action").fill("25");
    await expect(group(ada, "This grant")).toContainText(/In a day\s*Nothing\s*100\.00 EUR/);
    await propose(ada);
    await expect(group(ada, "Fee clerk")).toContainText(/In 30 days\s*Nothing\s*3,000\.00 EUR/);
    await countersign(ada);
    expect(
      await procura(["exposure", "--data", demo.data, "--agent", "fee-clerk", "--horizon", "25h"]),
    ).toEqual({ bound: { EUR: "200.00" } });
  });

  await test.step("connect it, and send its first intent", async () => {
    await openGrant(ada, "Goodwill reversals");
    await button(ada, "Run the adversary").click();
    await expect(ada.getByText("The adversary took 700.00 EUR in 28 actions.")).toBeVisible();
    await ada.getByRole("link", { name: "Connect the agent" }).click();
    await ada.getByLabel("Private key file").setInputFiles(keyFile);
    clerk = outsideAgent(JSON.parse(readFileSync(await downloaded(ada, "Download the agent file"), "utf8")));
    await ada.getByLabel("amount").fill("12.50");
    await ada.getByLabel("fee", { exact: true }).fill("F-1");
    await button(ada, "Send the intent").click();
    await ada.getByRole("link", { name: "Open the intent" }).waitFor();
    const [first] = (await clerk.get("intents")).items;
    expect((await clerk.outcome(first.id)).status).toBe("executed");
    expect(codesOf(await reverse("10.00 EUR", "f 1"))).toContain("duplicate");
    expect(codesOf(await reverse("26.00 EUR", "F-2"))).toContain("unattended_limit");
    expect(codesOf(await reverse("201.00 EUR", "F-3"))).toEqual(["limit_exceeded"]);
  });

  await test.step("suspend it, and rotate its key", async () => {
    await ada.goto("/agents/fee-clerk");
    await button(ada, "Suspend").click();
    await expect(ada.getByText(/^Cancels 2 intents/)).toBeVisible();
    await ada.getByLabel("Reason").fill("Its key may have leaked");
    await button(ada, "Sign and suspend").click();
    await expect(button(ada, "Reinstate")).toBeVisible();
    expect(codesOf(await reverse("1.00 EUR", "F-4"))).toEqual(["agent_suspended"]);
    await button(ada, "Rotate key").click();
    keyFile = await downloaded(ada, "Generate a key in this browser");
    await propose(ada);
    await countersign(ada);
    expect((await reverse("1.00 EUR", "F-5")).status).toBe(401);
    clerk = outsideAgent({ ...clerk, key: JSON.parse(readFileSync(keyFile, "utf8")) });
    expect(codesOf(await reverse("1.00 EUR", "F-6"))).toEqual(["agent_suspended"]);
  });

  await test.step("reinstate it", async () => {
    await ada.goto("/agents/fee-clerk");
    await button(ada, "Reinstate").click();
    await propose(ada);
    await countersign(ada);
    expect(codesOf(await reverse("1.00 EUR", "F-7"))).toEqual(["within_authority"]);
  });
});

test("the command in the manual prints what the manual says", async ({ demo }) => {
  const page = readFileSync("docs/guides/admins/loss-bound.md", "utf8");
  const [, command, printed] = /^\$ procura (.+) --json\n(.+)$/m.exec(page);
  expect(await procura(command.replace(".procura/demo", demo.data).split(" "))).toEqual(JSON.parse(printed));
});

test("an agent narrows its grant for a sub-agent over the API, and the admin sees and revokes it", async ({
  signIn,
  agent,
}) => {
  const holder = agent("petty-cash");
  const { d, ...key } = generateKeyPairSync("ed25519").privateKey.export({ format: "jwk" });
  const narrow = (each) => {
    const limits = [{ currency: "EUR", each, windows: [{ seconds: 3600, count: 2 }] }];
    const scope = { accounts: ["petty-cash"], payees: ["corner-shop"], countries: ["DE"] };
    const permissions = [{ operation: "payments.send", ...scope, limits, unattended: limits }];
    const terms = {
      label: "Coffee run",
      notBefore: Date.now() - 60_000,
      expires: Date.now() + 1_800_000,
      depth: 0,
      permissions,
    };
    return holder.post("grants", "procura-grant+jwt", {
      parent: holder.grant,
      subAgent: { name: "Runner", key },
      terms,
    });
  };
  expect(await narrow("100.01 EUR")).toMatchObject({
    code: "wider_than_parent",
    detail: expect.stringContaining("unattended each"),
  });
  const made = await narrow("20.00 EUR");
  const runner = outsideAgent({ ...holder, agent: made.agent, grant: made.id, key: { ...key, d } });
  expect(codesOf(await runner.pay("20.00 EUR"))).toEqual(["within_authority"]);

  const ada = await signIn("ada", `/grants/${made.id}`);
  await expect(ada.getByRole("row", { name: /Petty cash: sundries/ })).toContainText(
    "1 of 10 actions in any hour",
  );
  await expect(ada.getByRole("row", { name: /Coffee run/ })).toContainText("40.00 EUR");
  await button(ada, "Revoke").click();
  await button(ada, "Sign and revoke").click();
  await expect(button(ada, "Revoke")).toBeHidden();
  expect(codesOf(await runner.pay("1.00 EUR"))).toEqual(["grant_revoked"]);
  expect(codesOf(await holder.pay("1.00 EUR"))).toEqual(["within_authority"]);
});

test("the register changes, a grant is derived and tightened, and revoking its parent stops it", async ({
  signIn,
  countersign,
  agent,
  demo,
}) => {
  test.slow();
  const ada = await signIn("ada", "/payees");

  await test.step("take an agent's proposed payee, and later change its account", async () => {
    await button(ada.getByRole("listitem").filter({ hasText: "Imaginary Couriers" }), "Review").click();
    await ada.getByLabel("How the details were verified").selectOption("call_back");
    await propose(ada);
    await countersign(ada);
    await ada.goto("/payees/imaginary-couriers");
    await button(ada, "Edit").click();
    await ada.getByLabel("IBAN", { exact: true }).fill("DE89 3704 0044 0532 0130 01");
    await propose(ada);
    await expect(ada.getByLabel("IBAN", { exact: true })).toHaveAccessibleDescription(/check digits/);
    await ada.getByLabel("IBAN", { exact: true }).fill("de89 3704 0044 0532 0130 00");
    await propose(ada);
    await expect(ada.getByText("This changes where the payee is paid")).toBeVisible();
    await countersign(ada);
    await ada.goto("/payees/imaginary-couriers");
    await expect(ada.getByRole("table").getByRole("row")).toHaveText([
      /From/,
      /New account.*DE89 3704.*Not verified/,
      /Call-back/,
    ]);
  });

  await test.step("a new version of an operation changes only what was edited", async () => {
    for (const name of ["payments.repair", "fees.waive"]) {
      await ada.goto(`/operations/${name}/edit`);
      await ada.getByLabel("Title").fill("Retitled");
      await propose(ada);
      // The sample bank has a repair waiting, which the new version would cancel.
      if (name === "payments.repair") await button(ada, "Sign").click();
      await expect(
        ada.getByRole("row").filter({ has: ada.getByText("Changed", { exact: true }) }),
      ).toHaveText([/Retitled/]);
    }
  });

  await test.step("register an account", async () => {
    await ada.goto("/accounts");
    await button(ada, "Register an account").click();
    await ada.getByLabel("Name").fill("London office");
    await ada.getByLabel("Currency").fill("gbp");
    await ada.getByLabel("Kind of number").selectOption("uk");
    await ada.getByLabel("Sort code", { exact: true }).fill("00-11-22");
    await ada.getByLabel("Account number").fill("00012345");
    await propose(ada);
    await expect(ada.getByText("Sort code 00-11-22, account 00012345")).toBeVisible();
    await countersign(ada);
  });

  await test.step("derive a child, which cannot be wider", async () => {
    await openGrant(ada, "Payables: supplier invoices");
    await ada.getByRole("link", { name: "Derive" }).click();
    await ada.getByLabel("Name", { exact: true }).fill("Small invoices");
    await ada.getByLabel("Agent", { exact: true }).selectOption("petty-cash");
    const each = group(ada, "Unattended limits").first().getByLabel("Each action");
    await each.fill("5,000.01");
    await propose(ada);
    await expect(each).toHaveAccessibleDescription(/Wider than its parent/);
    await each.fill("200");
    await propose(ada);
    await countersign(ada);
  });
  const grant = ada.url().split("/").at(-1);
  const pay = () =>
    agent("petty-cash").pay("150.00 EUR", { from: "operating", payee: "paperclip-supplies" }, { grant });
  expect(codesOf(await pay())).toEqual(["within_authority"]);

  await test.step("renew the parent with the tighter terms that its history suggests", async () => {
    await openGrant(ada, "Payables: supplier invoices");
    await ada.getByRole("link", { name: "Suggest a tighter grant" }).click();
    await expect(ada.getByText(/Fitted to the \d+ actions/)).toBeVisible();
    await propose(ada);
    await countersign(ada);
    const { bound } = await procura(["exposure", "--data", demo.data, "--agent", "payables"]);
    expect(Number(bound.EUR)).toBeLessThan(75_000);
  });

  await test.step("revoke the parent, seeing first what stops", async () => {
    await openGrant(ada, "Payables: supplier invoices");
    await button(ada, "Revoke").click();
    await expect(ada.getByRole("dialog")).toContainText("Small invoices (Petty cash)");
    await button(ada, "Sign and revoke").click();
    await expect(ada.getByText("Parent revoked")).toBeVisible();
    expect(codesOf(await pay())).toEqual(["grant_revoked"]);
  });

  expect(await verdictOn(demo.data)).toBe("valid");
});

test("rates, a budget from a template and a task are signed, and bind an agent", async ({
  signIn,
  countersign,
  agent,
}) => {
  const ada = await signIn("ada", "/budgets");
  const petty = agent("petty-cash");

  await button(ada, "Edit rates").click();
  await button(ada, "Add a currency").click();
  const rate = ada.getByLabel(/^1 \w+ in EUR/).last();
  await rate.fill("0,92");
  await propose(ada);
  await expect(rate).toHaveAccessibleDescription(/plain decimal/);
  await rate.fill("0.92");
  await propose(ada);
  await countersign(ada);

  await ada.goto("/grants/task?agent=petty-cash");
  await ada.getByLabel("Purpose").fill("Trip to Lisbon");
  await ada.getByLabel("Total").fill("3,000");
  await ada.getByLabel("Last day").fill(new Date(Date.now() + 3 * 86_400_000).toISOString().slice(0, 10));
  await group(ada, "Payees").getByRole("checkbox").first().check();
  await propose(ada);
  await expect(ada.getByRole("heading", { level: 1 })).toContainText("Grant the task “Trip to Lisbon”");
  await countersign(ada);
  const task = (await petty.get("authority")).grants.find(({ terms }) => terms.task);
  expect(task.operations[0].remaining[0].unattended.total).toBe("3000.00 EUR");

  await ada.goto("/budgets");
  await ada.getByRole("link", { name: "One daily cap for the company" }).click();
  await group(ada, "Unattended limits").getByLabel("Total").fill("30");
  await button(group(ada, "Hard limits"), "Add a window").click();
  await group(ada, "Hard limits").getByLabel("Counted").selectOption("payee");
  await group(ada, "Hard limits").getByLabel("Actions").fill("2");
  await expect(group(ada, "The whole realm")).toContainText(/In a day.*?30\.00 EUR/);
  await propose(ada);
  await expect(ada.getByText("2 actions per payee in any day")).toBeVisible();
  await countersign(ada);
  const outcomes = [];
  for (const amount of ["20.00", "10.01", "10.00", "1.00"])
    outcomes.push((await petty.pay(`${amount} EUR`)).status);
  expect(outcomes).toEqual(["executed", "held", "executed", "denied"]);

  await ada.goto("/budgets");
  await expect(ada.getByText("30.00 of 30.00 EUR in any day")).toBeVisible();
  await expect(group(region(ada, "company"), "What its limits stopped")).toContainText(
    /30.00 EUR in any day\s*Held 1: 1 undecided/,
  );
  await ada.screenshot({ path: "/tmp/rules-1.png", fullPage: true });
  await ada.goto("/");
  await expect(ada.getByRole("list", { name: "What makes up the bound" })).toContainText("down to 30.00 EUR");

  await ada.goto("/budgets/edit/company");
  await group(ada, "Unattended limits").getByLabel("Total").fill("50000");
  await expect(group(ada, "History under it")).toContainText(/\d+ fewer holds?, worth [\d,.]+ EUR/);
  await ada.screenshot({ path: "/tmp/rules-2.png", fullPage: true });
  await propose(ada);
  await expect(region(ada, "History under it")).toContainText(/\d+ fewer holds?, worth [\d,.]+ EUR/);
  await ada.screenshot({ path: "/tmp/rules-3.png", fullPage: true });
  await ada.goto("/policy");
  await expect(ada.getByRole("listitem", { name: "changed-details" })).toContainText(/Held \d/);
  await ada.screenshot({ path: "/tmp/rules-4.png", fullPage: true });
});
