import { expect, test } from "vitest";
import { nodePolicyEngine } from "../../adapters/cedar/node";
import { openYaml } from "../../features/policy/files";
import { standardOperations } from "../../formats/standard-operations";

const engine = nodePolicyEngine();
const problemsOf = (text) => engine.validate(text, standardOperations("bank")).map(({ message }) => message);
const forbid = (condition, annotation = "") =>
  `@id("a") ${annotation} forbid (principal, action, resource) when { ${condition} };`;
const RISKY = "context.risk > 1";

test.each([
  ["characters", 2_000_000, (length) => `${forbid(RISKY)} //`.padEnd(length, "x")],
  [
    "characters in a rule",
    100_000,
    (length) =>
      `${forbid(RISKY)
        .slice(0, -1)
        .padEnd(length - 1)};`,
  ],
  [
    "levels of brackets",
    20,
    (levels) => forbid(`${"(".repeat(levels - 1)}${RISKY}${")".repeat(levels - 1)}`),
  ],
  ["conditions in a rule", 50, (count) => forbid(Array(count).fill("context.risk + 1 > 2").join(" || "))],
  ["stages in a hold", 5, (count) => forbid(RISKY, `@hold("${Array(count).fill("ops:1").join(" > ")}")`)],
  ["approvals in a stage", 10, (count) => forbid(RISKY, `@hold("ops:${count}")`)],
])("a policy's %s number at most %i", (_name, most, policyOf) => {
  expect(problemsOf(policyOf(most))).toEqual([]);
  expect(problemsOf(policyOf(most + 1))).toEqual([expect.stringContaining(` ${most} `)]);
});

test("a policy's file is at most 8 MB", () => {
  expect(openYaml("cases.yaml", Buffer.alloc(8 * 2 ** 20 + 1))).toMatchObject({
    code: "invalid_file",
    message: expect.stringContaining("8 MB"),
  });
});
