import { readdirSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  conformanceJson,
  conformancePath,
  conformanceText,
  describeConformance,
} from "../../testing/conformance";
import { canonical } from "./canonical";

test("members are sorted whichever order they come in, numbers among their names too", () => {
  const sorted = (value) => {
    if (typeof value !== "object" || value === null) return JSON.stringify(value);
    if (Array.isArray(value)) return `[${value.map(sorted)}]`;
    const names = Object.keys(value).sort();
    return `{${names.map((name) => `${sorted(name)}:${sorted(value[name])}`)}}`;
  };
  const name = fc.constantFrom("", "a", "B", "b", "9", "10", "é", "😀", "\uffff", "constructor", "__proto__");
  const value = fc.letrec((tie) => ({
    any: fc.oneof(
      { maxDepth: 3 },
      fc.jsonValue({ maxDepth: 0 }),
      fc.array(tie("any")),
      fc.dictionary(name, tie("any")),
    ),
  })).any;
  fc.assert(
    fc.property(value, (given) => {
      const text = sorted(given);
      expect([canonical(given), canonical(JSON.parse(text))]).toEqual([text, text]);
    }),
    { seed: 8785, numRuns: 500 },
  );
});

test.each([NaN, Infinity, 1n, () => {}])("%s is refused", (member) => {
  expect(() => canonical({ a: [member] })).toThrow();
});

describeConformance("RFC 8785 test data", () => {
  test.each(readdirSync(conformancePath("jcs", "input")))("%s", (name) => {
    expect(canonical(conformanceJson("jcs", "input", name))).toBe(conformanceText("jcs", "output", name));
  });

  test("1,000 numbers", () => {
    const rows = conformanceText("jcs", "numbers-1000.txt")
      .trim()
      .split("\n")
      .map((line) => line.split(","));
    const written = rows.map(([bits]) =>
      canonical(Buffer.from(bits.padStart(16, "0"), "hex").readDoubleBE()),
    );
    expect(written).toHaveLength(1000);
    expect(written).toEqual(rows.map(([, expected]) => expected));
  });
});
