import type { z } from "zod";

const TYPES: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "an object",
  record: "an object",
};

const UNITS: Record<string, string> = { string: "character", array: "item" };

function bounded(origin: string, relation: string, bound: number | bigint): string {
  const [unit, figure] = [UNITS[origin], String(bound)];
  return unit
    ? `Must have ${relation} ${figure} ${unit}${figure === "1" ? "" : "s"}`
    : `Must be ${relation} ${figure}`;
}

/** A sentence for a fault whose schema gives none, in place of the validator's own wording. */
export function plainIssue(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case "invalid_type":
      return issue.input === undefined ? "Is required" : `Must be ${TYPES[issue.expected] ?? issue.expected}`;
    case "too_small":
      if (issue.origin in UNITS && issue.minimum === 1) return "Cannot be empty";
      return bounded(
        issue.origin,
        issue.exact ? "exactly" : issue.inclusive ? "at least" : "more than",
        issue.minimum,
      );
    case "too_big":
      return bounded(
        issue.origin,
        issue.exact ? "exactly" : issue.inclusive ? "at most" : "less than",
        issue.maximum,
      );
    case "invalid_value":
      return `Must be ${issue.values.length > 1 ? "one of " : ""}${issue.values.map(String).join(", ")}`;
    case "unrecognized_keys":
      return `There is no field ${issue.keys.map((key) => JSON.stringify(key)).join(" or ")}`;
    case "invalid_format":
      if (issue.format === "date") return "Write a date as in 2026-03-31";
      return issue.format === "regex" ? "Is not written in the form that is expected" : undefined;
    default:
      return undefined;
  }
}
