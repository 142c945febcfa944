import { rmSync } from "node:fs";
import { freePort } from "../scripts/postgres.mjs";
import { expect, test as base } from "./testing/fixtures";
import { startIdentityProvider } from "./testing/identity-provider";
import {
  answerAndPropose,
  countersignOn,
  signInWithPasskey,
  takeSeat,
  withAuthenticator,
  withRsaOnly,
} from "./testing/people";
import { procura, scratchFolder, serve, verdictOn } from "./testing/server";

const asOkta = (email, email_verified) => ({ id_token: { email }, userinfo: { email, email_verified } });
const asEntra = (email, xms_edov) => ({ id_token: { email, xms_edov }, userinfo: { email } });

const ACCOUNTS = {
  ines: asOkta("Ines@bank.example", true),
  successor: asEntra("ines@bank.example", true),
  unverified: asOkta("ines@bank.example", false),
};

const test = base.extend({
  realm: async ({}, provide) => {
    const [data, port] = [scratchFolder(), String(await freePort())];
    const made = await procura(["init", "--data", data, "--port", port, "--name", "Fictional Bank"]);
    const provider = await startIdentityProvider(`http://localhost:${port}`, ACCOUNTS);
    const server = await serve(["start", "--data", data, "--port", port], { env: provider.env });
    await provide({ ...made, ...server, data, clientSecret: provider.env.PROCURA_OIDC_CLIENT_SECRET });
    provider.stop();
    await server.stop();
    rmSync(data, { recursive: true });
  },
  baseURL: ({ realm }, provide) => provide(realm.url),
});

async function throughProvider(page, account) {
  await page.goto("/sign-in?next=/settings");
  await page.getByRole("button", { name: "Sign in with Example ID" }).click();
  await page.getByLabel("Account").fill(account);
  await page.keyboard.press("Enter");
  return page;
}

test("two founders take an empty realm into use", async ({ realm, newPage }) => {
  test.slow();
  const device = async () => withAuthenticator(await newPage());
  const [ines, jon] = [await device(), await withRsaOnly(await device())];

  await test.step("they found it with passkeys", async () => {
    await takeSeat(ines, realm.invitations[0], "Ines Example", "ines");
    await expect(ines.getByText("Waiting for the other founder’s key")).toBeVisible();
    await takeSeat(jon, realm.invitations[1], "Jon Sample", "ines");
    await expect(jon.getByText("The other founder has this id")).toBeVisible();
    await jon.getByLabel("Short id").fill("jon");
    await jon.getByRole("button", { name: "Create a passkey" }).click();
    for (const founder of [jon, ines])
      await founder.getByRole("button", { name: "Sign the charter" }).click();
    for (const founder of [ines, jon]) {
      await expect(founder.getByText("Your key is enrolled")).toBeVisible();
      await signInWithPasskey(founder, realm.url);
    }
  });

  await test.step("an approver joins by invitation", async () => {
    await ines.goto("/people");
    await ines.getByRole("button", { name: "Invite a person" }).click();
    await ines.getByLabel("Name", { exact: true }).fill("Kim Placeholder");
    await ines.getByLabel("Short id").fill("kim");
    await ines.getByLabel(/^Approver:/).check();
    await ines.getByLabel("Approvers").check();
    await ines.getByRole("button", { name: "Create invitation" }).click();
    const kim = await device();
    await answerAndPropose(ines, kim);
    await countersignOn(jon, ines);
    await signInWithPasskey(kim, realm.url);
    await expect(kim.getByText("Kim Placeholder")).toBeVisible();
  });

  await test.step("the checklist leads to a first executed payment", async () => {
    const press = (name) => ines.getByRole("button", { name, exact: true }).click();
    const group = (name) => ines.getByRole("group", { name, exact: true });
    async function take(step, fillIn) {
      await ines.goto("/");
      await ines.getByRole("link", { name: step }).click();
      await fillIn();
      await press("Sign and propose");
      await countersignOn(jon, ines);
    }
    let keyFile;

    await take("Register an account", async () => {
      await press("Register an account");
      await ines.getByLabel("Name").fill("Operating");
      await ines.getByLabel("Currency").fill("EUR");
      await ines.getByLabel("IBAN", { exact: true }).fill("DE59 9999 9999 0000 0010 01");
    });
    await take("Register a payee", async () => {
      await press("Add a payee");
      await ines.getByRole("dialog").getByLabel("Name").fill("Invented Supplies");
      await ines.getByLabel("IBAN", { exact: true }).fill("DE38 9999 9999 0004 1635 52");
      await ines.getByLabel("How the details were verified").selectOption("call_back");
    });
    await take("Enrol an agent", async () => {
      await press("Enrol an agent");
      await ines.getByLabel("Name").fill("Clerk");
      await ines.getByLabel("Owner").selectOption("ines");
      await ines.getByLabel("Trusted model versions").fill("acme@1");
      const [download] = await Promise.all([
        ines.waitForEvent("download"),
        press("Generate a key in this browser"),
      ]);
      keyFile = await download.path();
    });
    await take("Issue a grant", async () => {
      await ines.getByLabel("Name", { exact: true }).fill("Small invoices");
      await ines.getByLabel("Agent", { exact: true }).selectOption("clerk");
      await ines.getByLabel("Add an operation").selectOption("payments.send");
      for (const scope of ["Accounts", "Countries", "Payees"])
        await group(scope).getByLabel("Any, now").check();
      await group("Hard limits").getByLabel("Each action").fill("1000");
      await group("Unattended limits").getByRole("button", { name: "Add a limit in EUR" }).click();
      await group("Unattended limits").getByLabel("Each action").fill("50");
      await group("Unattended limits").getByLabel("Actions").fill("5");
    });

    await ines.goto("/");
    await expect(ines.getByRole("img", { name: "To do" })).toHaveCount(1);
    await ines.getByRole("link", { name: "Have the agent propose a payment" }).click();
    await ines.getByLabel("Private key file").setInputFiles(keyFile);
    await ines.getByLabel("Amount").fill("12.50");
    await ines.getByLabel("Reference").fill("INV-1");
    await press("Send the intent");
    await ines.getByRole("link", { name: "Open the intent" }).waitFor();
    await ines.goto("/");
    await expect(ines.getByText("First steps")).toHaveCount(0);
  });

  await test.step("with no panel, oversight shows only the way to set one up", async () => {
    for (const page of ["audit", "independence", "economics", "drift"]) {
      await ines.goto(`/oversight/${page}`);
      await expect(ines.getByText("No panel has been set up")).toBeVisible();
    }
    await expect(ines.getByRole("navigation", { name: "Oversight" })).toHaveCount(0);
    await expect(ines.getByRole("button", { name: "Enrol a reviewer" })).toBeVisible();
  });

  await test.step("single sign-on lets in the first verified account with the address", async () => {
    await expect(
      (await throughProvider(await newPage(), "unverified")).getByText("no verified email"),
    ).toBeVisible();
    await expect(await throughProvider(await newPage(), "ines")).toHaveURL("/settings");
    await expect(
      (await throughProvider(await newPage(), "successor")).getByText("another account"),
    ).toBeVisible();
  });

  await test.step("the recovery key replaces an admin's lost passkey", async () => {
    await ines.goto("/people/jon");
    await ines.getByRole("button", { name: "New key" }).click();
    await ines.getByLabel("A key was lost or stolen").check();
    await ines.getByRole("button", { name: "Create invitation" }).click();
    const newPhone = await device();
    await answerAndPropose(ines, newPhone);
    await ines.getByRole("button", { name: "Use the recovery key" }).click();
    await ines.getByLabel("Recovery key", { exact: true }).fill(realm.recoveryKey.toUpperCase());
    await ines.getByRole("button", { name: "Countersign", exact: true }).click();
    await expect(ines.getByText("The change has been made.")).toBeVisible();
    await signInWithPasskey(newPhone, realm.url);

    await jon.goto("/changes");
    await jon.getByRole("button", { name: "Sign in with a passkey" }).click();
    await expect(jon.getByText("This key is not enrolled")).toBeVisible();
  });

  expect(await verdictOn(realm.data)).toBe("valid");
  const secrets = [
    realm.clientSecret,
    realm.recoveryKey,
    ...realm.invitations.map((link) => link.slice(-36)),
  ];
  expect(secrets.filter((secret) => realm.output().includes(secret))).toEqual([]);
});
