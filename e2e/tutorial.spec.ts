import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import {
  countersignOn,
  signInAs,
  signInWithPasskey,
  takeSeat,
  withAuthenticator,
  waitForHydrationOnNavigation,
} from "./testing/people";
import { scratchFolder } from "./testing/server";

const ROOT = join(import.meta.dirname, "..");

async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}

/** Runs one command in a shell of its own, as in a terminal. */
function terminal(cwd, command) {
  const child = spawn("bash", ["-c", command], {
    cwd,
    env: { ...process.env, DATABASE_URL: "", FORCE_COLOR: "0" },
  });
  const shown = { output: "", errors: "" };
  child.stdout.on("data", (chunk) => (shown.output += chunk));
  child.stderr.on("data", (chunk) => (shown.errors += chunk));
  const status = once(child, "close").then(([code]) => code);
  const shows = (text) => expect.poll(() => shown.output + shown.errors, { timeout: 60_000 }).toContain(text);
  return Object.assign(shown, { status, shows, stop: () => (child.kill(), status) });
}

async function approveAsCleo(page, queue) {
  await signInAs(page, "cleo", new URL(queue).pathname);
  await page.getByText("120.00 EUR").first().click();
  await page.getByRole("button", { name: "Approve", exact: true }).click();
  await page.getByRole("button", { name: "Sign and approve 120.00 EUR" }).click();
}

/** Two people on devices of their own take the links that `init` printed. */
async function found(browser, printed) {
  const links = printed.match(/http:\S+/g);
  const founders = [];
  for (const [seat, name] of ["Ines", "Jon"].entries()) {
    const context = await browser.newContext({ baseURL: new URL(links[seat]).origin });
    const page = await withAuthenticator(waitForHydrationOnNavigation(await context.newPage()));
    await takeSeat(page, links[seat], `${name} Example`, name.toLowerCase());
    founders.push(page);
  }
  for (const page of founders.toReversed())
    await page.getByRole("button", { name: "Sign the charter" }).click();
  for (const page of founders) {
    await expect(page.getByText("Your key is enrolled")).toBeVisible();
    await signInWithPasskey(page, new URL(links[0]).origin);
  }
  return founders;
}

async function signDraft([first, second], shown) {
  await first.goto("/changes");
  await first.getByRole("table").getByRole("link").click();
  await expect(first.getByText("Nobody has signed this yet")).toBeVisible();
  await expect(first.getByRole("group", { name: "The whole realm" })).toContainText(shown);
  await first.getByRole("button", { name: "Sign", exact: true }).click();
  await expect(first.getByText("Waiting for a second signature")).toBeVisible();
  await countersignOn(second, first);
}

/** The lines of a `diff` block, as they are before it or after it. */
const sideOf = (diff, without) =>
  diff.replace(new RegExp(`^\\${without}.*\\n`, "gm"), "").replace(/^[ +-]/gm, "");

// The page's own text is what runs. Only its ports are replaced.
test("the tutorial takes a developer from nothing to a real realm that enforces", async ({ browser }) => {
  test.slow();
  const free = await freePorts(3);
  const ports = { 4100: free[0], 3000: free[1], 3001: free[2] };
  const text = readFileSync(join(ROOT, "docs/start/tutorial.md"), "utf8").replace(
    /\b(4100|300[01])\b/g,
    (port) => ports[port],
  );
  const checkout = scratchFolder();
  cpSync(join(ROOT, "package.json"), join(checkout, "package.json"));
  symlinkSync(join(ROOT, "dist"), join(checkout, "dist"));
  const context = await browser.newContext({ baseURL: `http://localhost:${ports[3000]}` });
  const servers = [];
  let cwd = checkout;
  let founders = [];
  let last;

  async function run(command) {
    const before = last;
    if (command.includes(" start ")) await servers[1].stop();
    last = terminal(cwd, command.startsWith("mkdir") ? `${command} && pwd` : command);
    if (/shop\.mjs| dev | start /.test(command)) await (servers.push(last) && last.shows("ready"));
    else expect(await last.status, last.errors).toBe(0);
    if (command.startsWith("mkdir")) cwd = last.output.trim();
    if (command.includes(" verify ")) expect(last.output).toMatch(/\bvalid\b/i);
    if (command.includes(" start ")) founders = await found(browser, before.output);
  }

  async function replay(command, expected) {
    last = terminal(cwd, command);
    if (expected.startsWith("held")) {
      await last.shows("held");
      expect(servers[0].output).not.toContain("A-1003");
      await approveAsCleo(waitForHydrationOnNavigation(await context.newPage()), /<(http.*?)>/.exec(text)[1]);
    }
    expect([await last.status, last.output], last.errors).toEqual([0, expected]);
    if (expected.includes("Drafted")) await signDraft(founders, "200.00 EUR");
    if (command.includes("B-2002")) {
      await founders[0].goto(/<(http\S+observation)>/.exec(text)[1]);
      await expect(founders[0].getByRole("main")).toContainText(/12\.00 EUR.*900\.00 EUR/);
    }
  }

  function edit(diff, path = join(cwd, "procura.yaml")) {
    writeFileSync(path, readFileSync(path, "utf8").replace(sideOf(diff, "+"), sideOf(diff, "-")));
  }

  try {
    for (const [, file, language, body] of text.matchAll(/(?:as `(\S+)`:\n\n)?```(\w+)\n(.*?)```/gs)) {
      if (file) writeFileSync(join(cwd, file), body);
      else if (language === "diff") edit(body);
      else if (language === "sh") for (const command of body.trim().split("\n")) await run(command);
      else
        for (const [, command, expected] of body.matchAll(/^\$ (.*)\n([^$]*)/gm))
          await replay(command, expected);
    }
    expect(servers[0].output.match(/\d+ cents of order \S+/g)).toEqual([
      "1990 cents of order A-1001",
      "12000 cents of order A-1003",
      "1200 cents of order B-2001",
      "90000 cents of order B-2002",
      "1200 cents of order B-2003",
    ]);
  } finally {
    await Promise.all([context, ...founders.map((page) => page.context())].map((one) => one.close()));
    await Promise.all([last, ...servers].map((running) => running?.stop()));
    rmSync(checkout, { recursive: true, force: true });
  }
});
