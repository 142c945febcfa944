import { z } from "zod";
import { paramNameSchema, textSchema } from "../catalogue/names";
import { refuse, type Refusal } from "../refusal";

export const HOLDERS = ["agent", "payee", "account"] as const;
export type Holder = (typeof HOLDERS)[number];

const MAX_ATTRIBUTES = 20;
const CEDAR_WORDS = ["if", "then", "else", "in", "is", "has", "like", "true", "false"];

const nameSchema = paramNameSchema.refine((name) => !CEDAR_WORDS.includes(name), "This name is reserved");
const wordsSchema = textSchema(64).regex(
  /^[^\s,\p{C}]([^,\p{C}]*[^\s,\p{C}])?$/u,
  "Write one line, with no comma and no space at either end",
);
const isFew = (named: object) => Object.keys(named).length <= MAX_ATTRIBUTES;
const TOO_MANY = `At most ${MAX_ATTRIBUTES} attributes`;

const typeSchema = z.union([z.enum(["text", "integer", "boolean"]), z.array(wordsSchema).min(1).max(200)], {
  error: "Write text, integer, boolean or a list of choices",
});
const typesSchema = z.record(nameSchema, typeSchema).refine(isFew, TOO_MANY).default({});

/** The attributes that agents, payees and accounts can have. Rules are validated against them. */
export const declaredSchema = z.strictObject({
  agent: typesSchema,
  payee: typesSchema,
  account: typesSchema,
});

/** They are logged in the clear, since the verifier reads them. */
export const attributeValuesSchema = z
  .record(nameSchema, z.union([wordsSchema, z.int(), z.boolean()]))
  .refine(isFew, TOO_MANY);

export type Declared = z.infer<typeof declaredSchema>;
export type AttributeType = z.infer<typeof typeSchema>;
export type AttributeValues = z.infer<typeof attributeValuesSchema>;

export const NONE_DECLARED: Declared = { agent: {}, payee: {}, account: {} };

function faultOfValue(type: AttributeType, value: AttributeValues[string]): string | undefined {
  if (type === "integer") return typeof value === "number" ? undefined : "a whole number";
  if (type === "boolean") return typeof value === "boolean" ? undefined : "true or false";
  if (type === "text") return typeof value === "string" ? undefined : "text";
  return type.includes(value as string) ? undefined : `one of ${type.join(", ")}`;
}

export function checkValues(
  declared: Declared,
  holder: Holder,
  { id, attributes = {} }: { id: string; attributes?: AttributeValues | undefined },
): Refusal | undefined {
  for (const [name, value] of Object.entries(attributes)) {
    const invalid = (message: string) =>
      refuse("invalid", "invalid_attribute", message, `attributes.${name}`);
    const type = declared[holder][name];
    if (!type) return invalid(`No attribute ${name} is declared for ${holder}s`);
    const expected = faultOfValue(type, value);
    if (expected)
      return invalid(`The ${name} of ${holder} ${id} must be ${expected}, not ${JSON.stringify(value)}`);
  }
  return undefined;
}

/** What a change leaves: those that it gives, or else those that were there. */
export const valuesAfter = (given: AttributeValues | undefined, before?: AttributeValues) =>
  given && Object.keys(given).length === 0 ? undefined : (given ?? before);

const unsetValueOf = (type: AttributeType) => (type === "integer" ? 0 : type === "boolean" ? false : "");

/** Every declared attribute has a value for the rules, so that one about an unverified payee also catches an unknown one. */
export function valuesForRules(types: Declared[Holder], given: AttributeValues = {}): AttributeValues {
  const values: AttributeValues = {};
  for (const name in types) values[name] = given[name] ?? unsetValueOf(types[name]!);
  return values;
}
