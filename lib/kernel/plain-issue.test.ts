import { expect, test } from "vitest";
import { z } from "zod";
import { parseWith } from "./refusal";

test.each([
  [z.string(), undefined, "Is required"],
  [z.int(), NaN, "Must be a number"],
  [z.int(), 1.5, "Must be a whole number"],
  [z.int().min(60), 5, "Must be at least 60"],
  [z.number().lt(1), 1, "Must be less than 1"],
  [z.array(z.string()).min(1), [], "Cannot be empty"],
  [z.string().max(3), "long", "Must have at most 3 characters"],
  [z.enum(["a", "b"]), "c", "Must be one of a, b"],
  [z.strictObject({}), { extra: 1 }, 'There is no field "extra"'],
  [z.string().regex(/^\d$/, "One digit"), "x", "One digit"],
])("a refusal is a plain sentence, or else the schema's own: %#", (schema, input, message) => {
  expect(parseWith(z.object({ it: schema }), { it: input })).toMatchObject({
    field: "it",
    message: `it: ${message}`,
  });
});
