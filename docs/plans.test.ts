import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { planOperations } from "../lib/features/plans/operations";
import { check } from "../lib/formats/plans/testing/sample";
import { describeExposure } from "../lib/kernel/plans/language/bound";
import { formatDiagnostic } from "../lib/kernel/plans/language/diagnostics";
import { MESSAGES } from "../lib/kernel/plans/language/messages";

const [guide, language] = ["guides/developers/plans.md", "reference/plan-language.md"].map((name) =>
  readFileSync(`${import.meta.dirname}/${name}`, "utf8"),
);

it.each(
  [...(guide + language).matchAll(/```ts\n(\/\/ (.*)\n[^]*?)```/g)].map(([, source, said]) => [said, source]),
)("an example gets the verdict in its comment: %s", (said, source) => {
  const result = check(source);
  const verdict = result.admitted
    ? `Admitted. ${describeExposure(result.proof.exposure)}`
    : formatDiagnostic(result.diagnostics[0]);
  expect(verdict).toContain(said);
});

it("names every diagnostic code and every built-in read", () => {
  for (const code of Object.keys(MESSAGES)) expect(language).toContain(`\`${code}\``);
  for (const { name } of planOperations) expect(guide).toContain(`\`${name}\``);
});
