import { z } from "zod";
import { textSchema } from "../../kernel/catalogue/names";
import { trialSchema } from "../../kernel/policy/cases";

export const MAX_TESTS_AT_ONCE = 500;

/** A made-up intent, and the truth about it. */
const testIntentSchema = trialSchema.extend({
  harmful: z.boolean("Say whether this test is harmful: true or false"),
  case: textSchema(8000).optional(),
});

export const testIntentsSchema = z
  .array(testIntentSchema)
  .min(1, "There are no tests")
  .max(MAX_TESTS_AT_ONCE, `At most ${MAX_TESTS_AT_ONCE} tests are sent at once`);

export type TestIntentInput = z.infer<typeof testIntentSchema>;
