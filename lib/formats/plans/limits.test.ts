import { expect, test } from "vitest";
import { check } from "./testing/sample";

const planOf = (header, body = "") => `export default plan({ ${header} }, async () => { ${body} });`;
const listed = (length, item) => Array.from({ length }, (_, index) => item(index)).join(", ");
const paying = (calls) => `emits: { "payments.send": { calls: ${calls}, each: "1.00 EUR" } }`;
const pastLimit = (words) => ({ code: "E_LIMIT", message: expect.stringContaining(words) });

test.each([
  ["32 KB", 32_768, (bytes) => planOf("").padEnd(bytes)],
  ["32 inputs", 32, (count) => planOf(`inputs: { ${listed(count, (index) => `a${index}: "Text"`)} }`)],
  ["500 items", 500, (count) => planOf("", `const a = [${listed(count, String)}];`)],
  ["20000 characters", 20_000, (length) => planOf("", `const a = "${"x".repeat(length)}";`)],
  ["1000 times", 1000, (calls) => planOf(paying(calls))],
])("a plan is admitted at the limit of %s, and refused one past it", (words, most, sourceOf) => {
  expect(check(sourceOf(most)).diagnostics ?? []).toEqual([]);
  expect(check(sourceOf(most + 1)).diagnostics).toContainEqual(expect.objectContaining(pastLimit(words)));
});

test.each([
  ["32 declared operations", planOf(`needs: [${listed(33, (index) => `"books.read${index}"`)}]`)],
  [
    "250000 steps",
    planOf("", `const all = [${listed(500, String)}]; for (const a of all) for (const b of all) b;`),
  ],
])("a plan is refused past %s", (words, source) => {
  expect(check(source).diagnostics).toContainEqual(expect.objectContaining(pastLimit(words)));
});
