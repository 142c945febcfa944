import { z } from "zod";
import { configSchema } from "./all-sections";
import { isFields, type Fields } from "./section";

const VARIABLE = { type: "string", pattern: "\\$\\{vars\\." };
const HOLDS_SCHEMAS = ["properties", "$defs"];

/**
 * The reader fills in much before it validates, takes an empty heading, and replaces variables. So an editor
 * checks names and values, and leaves what is missing to `procura apply`, but for what tells two forms apart.
 */
function loosen(schema: unknown): unknown {
  if (Array.isArray(schema)) return schema.map(loosen);
  if (!isFields(schema)) return schema;
  const { required, oneOf, ...rest } = schema;
  const orElse = (one: unknown) =>
    isFields(one) && !("$ref" in one) ? { anyOf: [loosen(one), { $ref: "#/$defs/unset" }] } : one;
  const loose: Fields = { ...rest, ...(oneOf !== undefined && { anyOf: oneOf }) };
  for (const [keyword, value] of Object.entries(loose)) {
    if (HOLDS_SCHEMAS.includes(keyword))
      loose[keyword] = Object.fromEntries(
        Object.entries(value as Fields).map(([name, one]) => [name, orElse(one)]),
      );
    else if (keyword === "additionalProperties" || keyword === "items") loose[keyword] = orElse(value);
    else if (keyword === "anyOf" || keyword === "allOf") loose[keyword] = loosen(value);
  }
  const isFixed = (name: string) => "const" in ((rest.properties as Record<string, Fields>)?.[name] ?? {});
  const kept = ((required ?? []) as string[]).filter(isFixed);
  return kept.length > 0 ? { ...loose, required: kept } : loose;
}

/** The realm file's JSON Schema, for editors. */
export function configJsonSchema(): object {
  const strict = z.toJSONSchema(configSchema, { io: "input", unrepresentable: "any", reused: "ref" });
  const schema = loosen(strict) as { properties: Fields; $defs?: Fields };
  const vars = { type: ["object", "null"], description: "Defaults for ${vars.NAME}" };
  return {
    title: "Procura realm file",
    ...schema,
    properties: { vars, ...schema.properties },
    $defs: { ...schema.$defs, unset: { anyOf: [{ type: "null" }, VARIABLE] } },
  };
}
