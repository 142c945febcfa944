import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeJsonFile } from "@/lib/adapters/store/json-file";
import { applying } from "@/lib/features/config/testing/applying";
import { testIntentsSchema } from "@/lib/features/oversight/test-intent";
import { withPanel } from "@/lib/features/oversight/testing/panel-rig";
import { readYaml } from "@/lib/features/policy/files";
import { STARTER_POLICY } from "@/lib/features/policy/starter";
import { DEFAULT_WEIGHTS } from "@/lib/kernel/intents/risk-score";
import { COMMON_ATTRIBUTES, PAYEE_ATTRIBUTES } from "@/lib/kernel/policy/attributes";
import { casesSchema } from "@/lib/kernel/policy/cases";
import { generateKey, publicKeyOf } from "@/lib/sdk/keys";
import { PROCURA, startProgram } from "@/lib/sdk/testing/programs";
import { openServedRig } from "@/lib/sdk/testing/served";
import { temporaryFolder } from "@/lib/testing/databases";
import { openRig } from "@/lib/testing/rig";
import { orThrow } from "../lib/kernel/refusal";

const [policy, oversight, security, reference] = [
  "guides/admins/policy.md",
  "guides/admins/oversight.md",
  "security.md",
  "reference/rules.md",
].map((name) => readFileSync(join(import.meta.dirname, name), "utf8"));
const block = (page, language) => new RegExp(`\`\`\`${language}\n([^]*?)\`\`\``).exec(page)[1];

function run(line, cwd) {
  const args = [PROCURA, ...line.trim().split(" ").slice(1)];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd, encoding: "utf8", env: {} });
  return { status, output: stdout + stderr };
}

test("policy.md's rules and cases are published, exported and tested as it says", async () => {
  const { cast, folder } = await openRig();
  const text = block(policy, "cedar");
  const cases = orThrow(readYaml("cases", Buffer.from(block(policy, "yaml")), casesSchema));
  orThrow(await cast.change({ kind: "policy.publish", text, weights: DEFAULT_WEIGHTS, cases }));
  const cwd = temporaryFolder();
  const [exporting, testing] = block(policy, "sh").replace(".procura/data", folder).split("\n");
  expect(run(exporting, cwd).status).toBe(0);
  expect(run(testing, cwd)).toEqual({ status: 0, output: expect.stringContaining("2 of 2 cases passed") });

  const rules = join(cwd, "policy/policy.cedar");
  expect(readFileSync(rules, "utf8")).toBe(text);
  writeFileSync(rules, text.replace("5000000", "5000001"));
  expect(run(exporting, cwd)).toEqual({ status: 1, output: expect.stringContaining("--force") });
  expect(run(testing, cwd)).toEqual({ status: 1, output: expect.stringContaining("FAIL A large payment") });
  writeFileSync(rules, text.replace("@hold", "@hodl"));
  expect(run(testing, cwd)).toEqual({
    status: 1,
    output: expect.stringContaining("policy.cedar:6:1: Unknown annotation"),
  });
});

test("rules.md lists every attribute, and policy.md every starter rule", () => {
  const starters = [...STARTER_POLICY.matchAll(/@id\("(.*)"\)/g)].map(([, id]) => id);
  for (const { path } of [...COMMON_ATTRIBUTES, ...PAYEE_ATTRIBUTES])
    expect(reference).toContain(`\n| \`${path}\` `);
  for (const id of starters) expect(policy).toContain(`\n| \`${id}\` `);
});

test("attributes.md's realm file decides as it reads, and leaving a value out removes it", async () => {
  const rig = await openRig();
  const bot = await rig.agent();
  const { apply, check } = applying(rig);
  const file = block(readFileSync(join(import.meta.dirname, "guides/admins/attributes.md"), "utf8"), "yaml");
  const reasonsFor = async (more) => (await bot.pay("1.00 EUR", more)).reasons.map(({ code }) => code);
  await apply(file);
  expect(await check(file)).toEqual([]);
  expect(await reasonsFor()).toEqual(["support-may-not-pay"]);
  await expect(check(file.replace("kyc: verified", "kyc: verifed"))).rejects.toThrow(
    /line 10: .*one of verified, pending/,
  );
  await expect(check(file.replace("Europe/Berlin", "Berlin"))).rejects.toThrow(/line 1: .*IANA/);

  const without = file
    .replace(/ +attributes: { department.*\n +breaker.*\n/, "")
    .replace(", attributes: { kyc: verified }", "");
  await apply(without);
  expect(await check(without)).toEqual([]);
  expect(rig.gateway.peek().agents.get("bot").breaker).toBeUndefined();
  expect(await reasonsFor({ from: "travel" })).toEqual(["travel-goes-to-treasury", "unverified-payee"]);
});

test("oversight.md's rule and test are accepted, and its reviewer's file is made once", async () => {
  await (await openRig()).publish(block(oversight, "cedar"));
  expect(readYaml("tests", Buffer.from(block(oversight, "yaml")), testIntentsSchema)).toMatchObject([
    { harmful: true },
  ]);
  const cwd = temporaryFolder();
  expect(Object.keys(JSON.parse(run(block(oversight, "sh"), cwd).output))).toEqual(["kty", "crv", "x"]);
  expect(run(block(oversight, "sh"), cwd)).toEqual({
    status: 1,
    output: expect.stringContaining("already exists"),
  });
  expect(run("procura reviewer run ash.json", cwd)).toEqual({
    status: 1,
    output: expect.stringContaining("--checklist"),
  });
});

test("oversight.md's reviewer with no model gives a verdict", async () => {
  const rig = await withPanel(await openServedRig());
  const { url, aud, reviewers, bot } = rig;
  const cwd = temporaryFolder();
  const key = await generateKey();
  const { id } = reviewers[0];
  orThrow(
    await rig.cast.change({
      kind: "reviewer.set",
      id,
      name: id,
      family: "a",
      key: publicKeyOf(key),
      simulated: true,
    }),
  );
  writeJsonFile(join(cwd, "ash.json"), { url, aud, reviewer: id, key });
  const words = /^procura (reviewer run .*--checklist)$/m.exec(oversight)[1].split(" ");
  const args = words.map((word) => (word === "ash.json" ? join(cwd, word) : word));
  const reviewer = startProgram(process.execPath, [PROCURA, ...args]);
  await bot.pay("5.00 EUR", { case: { summary: "The invoice matches its order." } });
  expect(JSON.parse(await reviewer.line())).toMatchObject({ verdict: "pass" });
});

test("security.md's drills run, with fewer attempts", async () => {
  const { agent, folder } = await openRig();
  await agent();
  const lines = block(security, "sh").replace("/srv/procura", folder).trim().split("\n");
  expect(lines).toHaveLength(2);
  for (const line of lines) {
    expect(run(`${line} --attempts 50 --class forged-envelope`, temporaryFolder())).toEqual({
      status: 0,
      output: expect.stringContaining("50 attempts, 0 unauthorized"),
    });
  }
});
