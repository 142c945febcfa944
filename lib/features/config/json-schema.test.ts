import { readFileSync } from "node:fs";
import { join } from "node:path";
import Ajv2020 from "ajv/dist/2020";
import { format, resolveConfig } from "prettier";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { ROOT } from "../../sdk/testing/programs";
import { sections } from "./all-sections";
import { configJsonSchema } from "./json-schema";

const read = (path) => readFileSync(join(ROOT, path), "utf8");

// After changing a section, write the schema again with `npx vitest run lib/features/config/json-schema --update`.
test("the published schema is the reader's, and the manual has every section", async () => {
  const path = join(ROOT, "docs/realm-file.schema.json");
  const text = await format(JSON.stringify(configJsonSchema()), {
    ...(await resolveConfig(path)),
    filepath: path,
  });
  await expect(text).toMatchFileSnapshot(path);
  for (const [name] of sections)
    expect.soft(read("docs/reference/realm-file.md")).toContain(`\n| \`${name}\` `);
});

test("the schema takes what the reader takes, and marks wrong names and values", () => {
  const isValid = new Ajv2020({ strict: false, validateFormats: false }).compile(configJsonSchema());
  const example = read("examples/procura.yaml");
  const variables = "vars:\nagents:\n  bot:\n  other:\n    key: ${vars.KEY}";
  for (const text of [example, read("lib/features/config/testing/everything.yaml"), variables])
    expect(isValid(parse(text)), JSON.stringify(isValid.errors?.slice(0, 5))).toBe(true);
  for (const [right, wrong] of [
    ["timeoutSeconds: 10", "timeoutSecond: 10"],
    ["timeoutSeconds: 10", "timeoutSeconds: soon"],
    ["{ type: money }", "{ type: cash }"],
    ["countries: any", "countries: all"],
    ["accounts:\n", "acounts:\n"],
  ])
    expect(isValid(parse(example.replace(right, wrong))), wrong).toBe(false);
});
