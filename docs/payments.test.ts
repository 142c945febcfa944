import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { inspect } from "@/lib/formats/inspect";
import { standardOperations } from "@/lib/formats/standard-operations";
import { paramsSchema } from "@/lib/kernel/catalogue/action";
import { connectorSchema } from "../lib/kernel/catalogue/connector";

const blocksIn = (page, language) =>
  [...readFileSync(join(import.meta.dirname, page), "utf8").matchAll(/```(\w+)\n(.*?)```/gs)]
    .filter((block) => block[1] === language)
    .map((block) => block[2]);

test("the actions and the connector in payments.md are valid", () => {
  const examples = blocksIn("guides/payments/payments.md", "json").map((text) => JSON.parse(text));
  expect(examples).toHaveLength(5);
  for (const example of examples) {
    const operation = standardOperations("bank").find(({ name }) => name === example.operation);
    const parsed = operation
      ? paramsSchema(operation).safeParse(example.params)
      : connectorSchema.safeParse(example);
    expect(parsed.error).toBeUndefined();
  }
});

test("the list of payees in files.md can be imported", async () => {
  const [text] = blocksIn("reference/files.md", "csv");
  const { records, problems, warnings } = await inspect(() => [Buffer.from(text)]);
  expect([records.length, problems, warnings]).toEqual([2, [], []]);
});
