import { z } from "zod";

const compiledForms = new WeakMap<z.ZodType, z.ZodType>();

/** The same schema with a generated fast path, for those that every action passes through. Built on first use. */
export function compiled<T>(schema: z.ZodType<T>): z.ZodType<T> {
  let fast = compiledForms.get(schema);
  if (!fast) compiledForms.set(schema, (fast = z.compile(schema)));
  return fast as z.ZodType<T>;
}
