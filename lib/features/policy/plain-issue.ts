import { diffChars } from "diff";
import type { z } from "zod";

const KINDS: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list, as in [a, b]",
  tuple: "a list, as in [a, b]",
  object: "names with their values, as in `name: value`",
  record: "names with their values, as in `name: value`",
};

export const MISSING = "This is missing. ";

const UNITS: Record<string, string> = { string: " characters", array: " items" };

const oneOf = (values: readonly unknown[]) =>
  `Use ${values.length > 1 ? "one of " : ""}${values.map((value) => `\`${String(value)}\``).join(", ")}`;

const editsBetween = (typed: string, known: string) =>
  diffChars(typed.toLowerCase(), known.toLowerCase()).reduce(
    (sum, { added, removed, count }) => sum + (added || removed ? count : 0),
    0,
  );

function unknownName(typed: string, known: string[]): string {
  const near = known.filter(
    (name) => typed.length < 64 && editsBetween(typed, name) <= Math.min(3, name.length - 2),
  );
  const [meant] = near.sort((first, second) => editsBetween(typed, first) - editsBetween(typed, second));
  return `This name is not known here. ${meant ? `Did you mean \`${meant}\`?` : oneOf(known)}`;
}

/** What to write instead, for a fault to which its schema gives no words of its own. It never quotes a value. */
export function plainIssue(issue: z.core.$ZodRawIssue): string {
  switch (issue.code) {
    case "invalid_type": {
      const kind = KINDS[issue.expected] ?? "another kind of value";
      if ((issue.input ?? null) === null) return `${MISSING}Give ${kind}`;
      return issue.expected === "string" && typeof issue.input !== "object"
        ? "Put this in quotes"
        : `Give ${kind}`;
    }
    case "unrecognized_keys": {
      const known = Object.keys((issue.inst as z.ZodObject).shape);
      // An item's id is its heading.
      return unknownName(
        issue.keys[0]!,
        known.filter((name) => name !== "id"),
      );
    }
    case "invalid_value":
      return oneOf(issue.values);
    case "invalid_union":
      return Array.isArray(issue.options)
        ? oneOf(issue.options)
        : "This is none of the forms that it can take";
    case "too_small":
      if (issue.minimum === 1 && issue.origin in UNITS) return "This cannot be empty";
      return `Give ${issue.inclusive ? "at least" : "more than"} ${issue.minimum}${UNITS[issue.origin] ?? ""}`;
    case "too_big":
      return `Give ${issue.inclusive ? "at most" : "less than"} ${issue.maximum}${UNITS[issue.origin] ?? ""}`;
    case "invalid_format":
      if (issue.format === "url") return "Give an address, as in https://bank.example";
      return issue.format === "hostname"
        ? "Give a host name, as in bank.example"
        : "This is not in the right form";
    default:
      return "This cannot be used here";
  }
}
