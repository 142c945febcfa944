import type { z } from "zod";
import { paramNameSchema } from "../../kernel/catalogue/names";
import { MAX_FIELDS, MAX_ITEMS, MAX_NESTING } from "../../kernel/catalogue/param";

type Schema = z.core.JSONSchema.JSONSchema;
type Drafted = Record<string, unknown>;

const MAX_TEXT = 8000;
const MAX_DESCRIPTION = 500;

/** A server's words on one line, with nothing in them that a reviewer of the file could not see, and no placeholder. */
export function plainText(text: string | undefined, maxLength: number): string | undefined {
  const line = text
    ?.replace(/[\p{C}\s]+/gu, " ")
    .replaceAll("${", "$ {")
    .trim();
  return line?.slice(0, maxLength).replace(/\p{Cs}$/u, "") || undefined;
}

/** `Customer-ID` gives `customer_ID`. `taken` gains the name, and a name that it has is numbered. */
export function freeName(wanted: string, taken: Set<string>): string {
  const word = wanted
    .replace(/\W/g, "_")
    .replace(/^[^a-z]+/i, "")
    .replace(/^./, (first) => first.toLowerCase());
  const stem = paramNameSchema.safeParse(word.slice(0, 32)).success ? word : `x${word}`;
  let name = stem.slice(0, 32);
  for (let count = 2; taken.has(name); count++) name = `${stem.slice(0, 28)}_${count}`;
  taken.add(name);
  return name;
}

const schemaIn = (value: unknown): Schema =>
  typeof value === "object" && value !== null ? (value as Schema) : {};

/** Python's servers write an optional argument as "this or null". */
function withoutNull(schema: Schema): Schema {
  const { anyOf, type, ...rest } = schema;
  const others = anyOf?.filter((option) => option.type !== "null");
  if (others?.length === 1) return { ...others[0], ...rest };
  const types = [type].flat().filter((one) => one !== "null");
  return types.length === 1 ? { ...schema, type: types[0] } : schema;
}

const isChoice = (values: unknown[] | undefined): values is string[] =>
  values !== undefined &&
  values.length > 0 &&
  values.length <= 100 &&
  values.every((value) => typeof value === "string" && plainText(value, 140) === value);

function typeOf(schema: Schema, depth: number): Drafted | undefined {
  const { type, minimum = Number.MIN_SAFE_INTEGER, maximum = Number.MAX_SAFE_INTEGER } = schema;
  if (isChoice(schema.enum)) return { type: "choice", values: schema.enum };
  if (type === "boolean") return { type };
  if (type === "string")
    return {
      type: "text",
      maxLength: Math.min(schema.maxLength || MAX_TEXT, MAX_TEXT),
      mayBeEmpty: schema.minLength ? undefined : true,
    };
  if (type === "integer")
    return {
      type,
      min: Math.max(Math.ceil(minimum), Number.MIN_SAFE_INTEGER),
      max: Math.min(Math.floor(maximum), Number.MAX_SAFE_INTEGER),
    };
  if (depth === MAX_NESTING) return undefined;
  if (type === "array" && !Array.isArray(schema.items))
    return {
      type: "list",
      items: paramOf(schema.items, depth + 1),
      maxItems: Math.min(schema.maxItems || MAX_ITEMS, MAX_ITEMS),
    };
  const names = Object.keys(schema.properties ?? {});
  const isRecord = names.length > 0 && names.length <= MAX_FIELDS && !schema.additionalProperties;
  return type === "object" && isRecord && names.every((name) => paramNameSchema.safeParse(name).success)
    ? { type, fields: paramsOf(schema, depth + 1) }
    : undefined;
}

/** What no type of ours can say, such as a fraction or one of several shapes, is carried as JSON text. */
function paramOf(given: unknown, depth: number): Drafted {
  const schema = withoutNull(schemaIn(given));
  const { description, ...shape } = schema;
  const typed = typeOf(schema, depth);
  if (typed) return { ...typed, description: plainText(description, MAX_DESCRIPTION) };
  const words = plainText(
    `${description?.trim().replace(/[^.!?]$/u, "$&.") ?? ""} Write it as JSON of this schema: ${JSON.stringify(shape)}`,
    MAX_DESCRIPTION,
  );
  return { type: "text", json: true, maxLength: MAX_TEXT, description: words };
}

/** By the names of the schema's properties. */
export function paramsOf(schema: object, depth = 0): Record<string, Drafted> {
  const { properties = {}, required = [] } = schema as Schema;
  return Object.fromEntries(
    Object.entries(properties).map(([name, member]) => [
      name,
      { ...paramOf(member, depth), optional: required.includes(name) ? undefined : true },
    ]),
  );
}
