import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { expectAccessible } from "./testing/accessible";
import { expect, test } from "./testing/fixtures";
import { PROCURA, procura, serve, verdictOn } from "./testing/server";

const VERIFIED = { timeout: 60_000 };

const checksOn = (page) => page.getByRole("region", { name: "Checked in this browser" });
const trustIn = (demo) => JSON.parse(readFileSync(join(demo.data, "trust.json"), "utf8"));

async function saved(page, control, path) {
  const [download] = await Promise.all([page.waitForEvent("download"), control.click()]);
  await download.saveAs(path);
  return path;
}

async function pin(page, trust) {
  await page.getByRole("button", { name: /^(Pin|Change) keys$/ }).click();
  await page.getByLabel("trust.json").setInputFiles({
    name: "trust.json",
    mimeType: "application/json",
    buffer: Buffer.from(JSON.stringify(trust)),
  });
  await page.getByRole("button", { name: "Pin this file" }).click();
}

test("an auditor's browser verifies the log against pinned keys, and so does one file with no network", async ({
  signIn,
  newPage,
  agent,
  demo,
}) => {
  const page = await signIn("finn", "/log");
  const checks = checksOn(page);
  await expect(checks.getByText(/^Valid as of/)).toBeVisible(VERIFIED);
  await expect(checks.getByText("Keys fetched from this server, not pinned")).toBeVisible();
  await expect(checks.getByText("Passed")).toHaveCount(8);
  await expectAccessible(page);

  await pin(page, { ...trustIn(demo), genesis: `${"A".repeat(43)}=` });
  await expect(checks.getByText("wrong_genesis")).toBeVisible(VERIFIED);
  await pin(page, trustIn(demo));
  await expect(checks.getByText("Keys pinned from your file")).toBeVisible();

  const payment = await agent("payables").pay("120.00 EUR");
  await page.goto(`/log?intent=${payment.id}`);
  await expect(page.getByRole("table", { name: "Entries" }).locator("tbody tr td:nth-child(3)")).toHaveText([
    "intent.decided",
    "token.spent",
    "intent.settled",
  ]);
  await expect(checks.getByText("were verified earlier")).toBeVisible(VERIFIED);
  await expect(checks.getByText("Passed")).toHaveCount(9);

  await page.getByRole("table", { name: "Authority" }).getByRole("link", { name: "The rules" }).click();
  await expect(page.locator("#rules")).toContainText("permit");
  await expect(checks.getByText(/^Valid as of/)).toBeVisible(VERIFIED);
  await page.goto(`/log?intent=${payment.id.slice(0, 8)}`);
  await expect(checks.getByText(/^Valid as of/)).toBeVisible(VERIFIED);

  // A server that shows this browser another tree than the one that it signed.
  await page.route("**/tile/0/**", async (route) =>
    route.fulfill({ body: (await (await route.fetch()).body()).reverse() }),
  );
  await page.getByRole("table").getByRole("link").first().click();
  await expect(checks.getByText("not_included")).toBeVisible(VERIFIED);
  const receipt = await saved(
    page,
    page.getByRole("link", { name: "Download receipt" }),
    join(demo.data, "entry.tlog-proof"),
  );

  await page.goto("/log/exports");
  const bundle = await saved(
    page,
    page.getByRole("button", { name: "Download" }),
    join(demo.data, "whole.jsonl"),
  );
  const file = await saved(
    page,
    page.getByRole("link", { name: "Save it as a file" }),
    join(demo.data, "verifier.html"),
  );
  await page.getByLabel("One intent").check();
  await page.getByLabel("The intent’s id").fill("0".repeat(32));
  await page.getByRole("button", { name: "Download" }).click();
  await expect(page.getByText("There is no such intent")).toBeVisible();

  const offline = await newPage({ offline: true });
  await offline.goto(pathToFileURL(file).href);
  await offline.getByLabel("Pinned keys").setInputFiles(join(demo.data, "trust.json"));
  await offline.getByLabel("Bundle or receipt").setInputFiles(bundle);
  await expect(offline.getByText(/^Valid as of/)).toBeVisible(VERIFIED);
  await expectAccessible(offline);
  await offline.getByLabel("Bundle or receipt").setInputFiles(receipt);
  await expect(offline.getByText("that this entry is in the log, unaltered")).toBeVisible(VERIFIED);
  writeFileSync(bundle, readFileSync(bundle).subarray(0, 50_000));
  await offline.getByLabel("Bundle or receipt").setInputFiles(bundle);
  await expect(offline.getByText("cut short or garbled")).toBeVisible(VERIFIED);

  await page.goto("/log/tamper");
  for (const [title, outcome] of [
    ["Widen a grant after it was signed", "bad_signature"],
    ["Authorize a payment over its limit", "the rules say denied (limit_exceeded)"],
    ["Change nothing, and sign again", "Valid as of"],
  ]) {
    await page.getByRole("button", { name: title }).click();
    await expect(page.getByRole("region", { name: "What the verifier says" })).toContainText(
      outcome,
      VERIFIED,
    );
  }
});

test("the commands and the script in the auditors' pages run as they are written", async ({ demo }) => {
  const cwd = join(demo.data, "auditor");
  mkdirSync(join(cwd, ".procura"), { recursive: true });
  symlinkSync(demo.data, join(cwd, ".procura/data"));
  writeFileSync(join(cwd, "trust.json"), JSON.stringify(trustIn(demo)));
  const node = (...args) =>
    promisify(execFile)(process.execPath, args, { cwd, env: { ...process.env, DATABASE_URL: undefined } });
  const blocksOf = (page, language) =>
    [
      ...readFileSync(join(import.meta.dirname, "../docs", page), "utf8").matchAll(
        new RegExp(`\`\`\`${language}\\n([^]+?)\\n\`\`\``, "g"),
      ),
    ].map(([, block]) => block);

  const commands = blocksOf("guides/auditors/auditors.md", "sh").flatMap((block) => block.split("\n"));
  const run = (command) => node(PROCURA, ...command.split(" ").slice(1));
  expect(commands).toHaveLength(9);
  for (const command of commands.slice(0, -1)) await run(command);
  await expect(run(commands.at(-1))).rejects.toMatchObject({
    code: 1,
    stdout: expect.stringContaining("attachments_withheld"),
  });
  await node("--input-type=module", "--eval", blocksOf("reference/evidence-format.md", "js")[0]);
});

test("admins add a witness, rotate a key and erase a person, while a monitor follows the log", async ({
  signIn,
  countersign,
  demo,
}) => {
  const witnessData = join(demo.data, "outside-witness");
  const witness = await serve([
    "witness",
    "--port",
    "0",
    "--data",
    witnessData,
    "--name",
    "witness.example",
    "--log",
    trustIn(demo).log,
  ]);
  const page = await signIn("ada", "/log/exports");
  const dialog = page.getByRole("dialog");
  await page.getByRole("button", { name: "New reader token" }).click();
  await page.getByRole("button", { name: "Make the token" }).click();
  const env = { ...process.env, PROCURA_READER_TOKEN: await dialog.locator("code").innerText() };
  const monitorWith = (trust) => ["monitor", `${demo.url}/log/main`, "--trust", trust, "--every", "0.3"];
  const monitor = spawn(process.execPath, [PROCURA, ...monitorWith(join(demo.data, "trust.json"))], { env });
  let followed = "";
  monitor.stderr.on("data", (chunk) => (followed += chunk));

  try {
    await page.goto("/log/witnesses");
    await page.getByRole("button", { name: "Edit" }).click();
    await page.getByRole("button", { name: "Add a witness" }).click();
    await dialog.getByLabel("Verifier key").fill("not a key");
    await dialog.getByLabel("Address").fill(witness.url);
    await dialog.getByLabel("Quorum").fill("2");
    await page.getByRole("button", { name: "Sign and propose" }).click();
    await expect(dialog.getByRole("alert")).toBeVisible();
    await dialog
      .getByLabel("Verifier key")
      .fill(JSON.parse(readFileSync(join(witnessData, "witness.json"), "utf8")).vkey);
    await page.getByRole("button", { name: "Sign and propose" }).click();
    await countersign(page);

    await page.goto("/log/keys");
    await page.getByRole("button", { name: "Rotate the log key" }).click();
    await page.getByRole("button", { name: "Sign and propose" }).click();
    await countersign(page);

    await page.goto("/people/eva");
    await page.getByRole("button", { name: "Suspend", exact: true }).click();
    await dialog.getByLabel("Reason").fill("Has left the bank");
    await dialog.getByRole("button", { name: /suspend/i }).click();
    await expect(page.getByText("Suspended", { exact: true })).toBeVisible();
    await page.goto("/log/witnesses");
    await expect(page.getByRole("row", { name: /witness\.example.*Cosigning.* 0$/ })).toBeVisible(VERIFIED);
    await page.goto("/log/retention");
    await page.getByRole("button", { name: "Erase data" }).click();
    await dialog.getByLabel("Whose data").selectOption("person");
    await dialog.getByLabel("Id").fill("eva");
    await page.getByRole("button", { name: "Sign and propose" }).click();
    await countersign(page);
    await page.goto("/log/retention");
    await expect(page.getByRole("row", { name: /person eva.*Erased/ })).toBeVisible(VERIFIED);

    const size = Number((await (await fetch(`${demo.url}/log/main/checkpoint`)).text()).split("\n")[1]);
    await expect
      .poll(() => Number(/(\d[\d,]*) entries\n$/.exec(followed)?.[1].replace(",", "")), VERIFIED)
      .toBeGreaterThanOrEqual(size);
    expect(monitor.exitCode).toBe(null);
    expect(trustIn(demo).quorum).toBe(2);
    expect(await verdictOn(demo.data)).toBe("valid");

    const other = join(demo.data, "other-trust.json");
    writeFileSync(other, JSON.stringify({ ...trustIn(demo), genesis: `${"A".repeat(43)}=` }));
    await expect(procura(monitorWith(other), { env })).rejects.toMatchObject({
      code: 1,
      stdout: expect.stringContaining("wrong_genesis"),
    });
  } finally {
    if (monitor.kill()) await once(monitor, "close");
    await witness.stop();
  }
});
