import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe } from "vitest";

const root = join(import.meta.dirname, "../../../shared/conformance");
const present = existsSync(root);
if (!present && process.env.CI) throw new Error(`CI needs the conformance data at ${root}`);

export const conformancePath = (...dependencies) => join(root, ...dependencies);
export const conformanceText = (...dependencies) => readFileSync(conformancePath(...dependencies), "utf8");
export const conformanceJson = (...dependencies) => JSON.parse(conformanceText(...dependencies));

/** A suite over the public test data. It reports itself skipped where that data is absent. */
export function describeConformance(name, suite) {
  if (present) describe(name, suite);
  else describe(name, (test) => test.skip("needs the conformance data", () => {}));
}
