import { expect, test } from "vitest";
import { testIntentsSchema } from "../features/oversight/test-intent";
import { handlingSchema } from "./bank/handling";
import { witnessingSchema } from "./evidence/witnessing";
import { termsSchema } from "./grants/terms";
import { envelopeSchema } from "./intents/envelope";
import { isRefusal, parseWith } from "./refusal";
import { settingsSchema } from "./settings/settings";

const copies = (item) => (count) => Array(count).fill(item);
const documents = copies("0".repeat(64));
const testIntent = { agent: "bot", operation: "payments.send", params: {}, harmful: true };

test.each([
  ["16 witnesses", 16, witnessingSchema.shape.witnesses, copies({ vkey: "key" })],
  ["16 links", 16, termsSchema.shape.depth, (links) => links - 1],
  [
    "20 documents",
    20,
    envelopeSchema.shape.case,
    (count) => ({ summary: "Why", documents: documents(count) }),
  ],
  ["50 exceptions", 50, handlingSchema.shape.lines, copies(`${"0".repeat(32)}-1`)],
  ["500 tests", 500, testIntentsSchema, copies(testIntent)],
  ["30 days", 30 * 86_400, settingsSchema.shape.approvalSeconds, (seconds) => seconds],
])("the limit of %s is allowed, and no more", (words, most, schema, inputOf) => {
  expect(parseWith(schema, inputOf(most))).not.toSatisfy(isRefusal);
  expect(parseWith(schema, inputOf(most + 1))).toMatchObject({
    code: "invalid_input",
    message: expect.stringContaining(`most ${words}`),
  });
});
