import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { REASONS } from "@/lib/features/intents/explain";
import { PLAN_REASONS } from "@/lib/features/plans/reasons";
import { MESSAGES } from "@/lib/kernel/plans/language/messages";
import { codesInSource } from "./testing/codes";

const read = (page) => readFileSync(join(import.meta.dirname, "reference", page), "utf8");
const codesIn = (text) => [...text.matchAll(/`(\w+)`/g)].map(([, code]) => code);
const listedIn = (text) => codesIn(text.match(/^\| `[^|]*/gm).join());
const page = read("codes.md");
const section = (heading) => listedIn(page.split(`\n## ${heading}\n`)[1].split("\n## ")[0]);
const lacking = (wanted, listed) => wanted.filter((code) => !listed.includes(code));

test("codes.md lists every reason of an intent or a plan, and plan-language.md every diagnostic", () => {
  expect(lacking(Object.keys(REASONS), section("Reasons"))).toEqual([]);
  expect(lacking(Object.keys(PLAN_REASONS), [...section("Plans"), ...section("Reasons")])).toEqual([]);
  expect(lacking(Object.keys(MESSAGES), listedIn(read("plan-language.md")))).toEqual([]);
});

test("codes.md lists every code in the source but the verifier's findings, and no code that has gone", () => {
  const source = codesInSource();
  const listed = listedIn(page);
  const findings = codesIn(read("evidence-format.md").split("## Findings")[1]);
  const unlisted = lacking([...source.keys()], [...listed, ...findings]);
  expect(unlisted.map((code) => `${code}, in ${source.get(code)[0]}`)).toEqual([]);
  expect(lacking(listed, [...source.keys(), ...Object.keys({ ...REASONS, ...PLAN_REASONS })])).toEqual([]);
});
