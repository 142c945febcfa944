import { z } from "zod";
import { labelSchema, paramNameSchema, textSchema } from "./names";

export const MAX_FIELDS = 24;
export const MAX_ITEMS = 200;
/** As in a list of objects that each hold a list. */
export const MAX_NESTING = 3;

const common = {
  label: labelSchema,
  description: textSchema(500).optional(),
  optional: z.boolean().optional(),
};

/** Grants and records decide on these, and look only at an operation's own parameters. */
export const TOP_LEVEL_TYPES = ["account", "payee", "record", "standingOrder", "bills"] as const;

const namingSchema = z.strictObject({ ...common, type: z.enum(TOP_LEVEL_TYPES) });
const scalarSchemas = [
  z.strictObject({ ...common, type: z.enum(["money", "boolean", "day"]) }),
  z.strictObject({
    ...common,
    type: z.literal("text"),
    maxLength: z.int().min(1).max(8000),
    mayBeEmpty: z.literal(true).optional(),
    /** The text is JSON, and a request gets its value. */
    json: z.literal(true).optional(),
  }),
  z.strictObject({ ...common, type: z.literal("integer"), min: z.int(), max: z.int() }),
  z.strictObject({ ...common, type: z.literal("choice"), values: z.array(labelSchema).min(1).max(100) }),
] as const;

type Common = z.infer<z.ZodObject<typeof common>>;
export type Structure = Common &
  ({ type: "list"; items: Param; maxItems: number } | { type: "object"; fields: Record<string, Param> });
export type Param = z.infer<typeof namingSchema | (typeof scalarSchemas)[number]> | Structure;

function structuresOf(depth: number) {
  const member: z.ZodType<Param> =
    depth > 1
      ? z.discriminatedUnion("type", [...scalarSchemas, ...structuresOf(depth - 1)], {
          error: "A list or an object holds text, integer, boolean, day, choice, money, list or object",
        })
      : z.discriminatedUnion("type", [...scalarSchemas], {
          error: `Lists and objects nest ${MAX_NESTING} deep, and then hold text, integer, boolean, day, choice or money`,
        });
  const fields = z
    .record(paramNameSchema, member)
    .refine((given) => Object.keys(given).length > 0, "An object has at least one field")
    .refine((given) => Object.keys(given).length <= MAX_FIELDS, `An object has at most ${MAX_FIELDS} fields`);
  return [
    z.strictObject({
      ...common,
      type: z.literal("list"),
      items: member,
      maxItems: z.int().min(1).max(MAX_ITEMS),
    }),
    z.strictObject({ ...common, type: z.literal("object"), fields }),
  ] as const;
}

export const paramSchema: z.ZodType<Param> = z.discriminatedUnion("type", [
  namingSchema,
  ...scalarSchemas,
  ...structuresOf(MAX_NESTING),
]);

export type ParamValue = string | number | boolean | ParamValue[] | { [field: string]: ParamValue };
export type Params = Record<string, ParamValue>;

/** A list or an object, before it meets its operation's schema. */
export const structureValueSchema = z.union([
  z.array(z.unknown()),
  z.record(z.string(), z.unknown()),
]) as z.ZodType<ParamValue, ParamValue>;

/** The parameters of any action, for what does not know its operation. */
export const paramValuesSchema = z.record(
  z.string(),
  z.union([z.string(), z.number(), z.boolean(), structureValueSchema]),
);

export const isStructure = (param: Param): param is Structure =>
  param.type === "list" || param.type === "object";

/** The log holds these as tags, so no rule can read them. */
export const isSealed = (param: Param) =>
  param.type === "text" || param.type === "bills" || isStructure(param);
