import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { WEBHOOK_SECRET } from "@/lib/adapters/notify/webhook";
import { DEFAULT_WEIGHTS } from "@/lib/kernel/intents/risk-score";
import { benchRiskRanking } from "../bench/risk-ranking";

const page = (name) => readFileSync(join(import.meta.dirname, name), "utf8");

test("risk-score.md gives every risk factor with its default weight", () => {
  const rows = page("reference/risk-score.md").matchAll(/^\| `(\w+)` +\| (\d+) /gm);
  expect(Object.fromEntries([...rows].map(([, factor, weight]) => [factor, Number(weight)]))).toEqual(
    DEFAULT_WEIGHTS,
  );
});

test("the command in notifications.md makes a key that webhooks accept", () => {
  const [, command] = /```sh\n(.*)\n```/.exec(page("guides/approvers/notifications.md"));
  expect(execSync(command, { encoding: "utf8" }).trim()).toMatch(WEBHOOK_SECRET);
});

test("risk-score.md gives the ranking that the benchmark measures", () => {
  const text = page("reference/risk-score.md").replace(/ +/g, " ");
  for (const { bad, version1, version2 } of benchRiskRanking())
    expect(text).toContain(`| ${bad} | ${version1.toFixed(2)} | ${version2.toFixed(2)} |`);
});
