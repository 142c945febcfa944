import { z } from "zod";
import { labelSchema, textSchema } from "./names";

const common = {
  label: labelSchema,
  description: textSchema(500).optional(),
  optional: z.boolean().optional(),
};

export const paramSchema = z.discriminatedUnion("type", [
  z.strictObject({
    ...common,
    type: z.enum(["account", "payee", "record", "standingOrder", "money", "boolean", "day", "bills"]),
  }),
  z.strictObject({ ...common, type: z.literal("text"), maxLength: z.int().min(1).max(8000) }),
  z.strictObject({ ...common, type: z.literal("integer"), min: z.int(), max: z.int() }),
  z.strictObject({ ...common, type: z.literal("choice"), values: z.array(labelSchema).min(1).max(100) }),
]);

export type Param = z.infer<typeof paramSchema>;

export type ParamValue = string | number | boolean | string[];
export type Params = Record<string, ParamValue>;
