import type { z } from "zod";

type Schema = z.core.JSONSchema.JSONSchema;

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** What clients put for an optional argument that the model left out. A zero that the argument can be is meant. */
function isBlank(value: unknown, { type, minimum = 0, maximum = 0, contentMediaType }: Schema): boolean {
  if (typeof value === "string") return value.trim() === "";
  if (contentMediaType) return value === null;
  if (value === 0)
    return type !== undefined && !((type === "integer" || type === "number") && minimum <= 0 && maximum >= 0);
  if (value === false) return type !== undefined && type !== "boolean";
  return value === null || value === undefined;
}

/** An empty list or object is meant too, unless the argument cannot be one. */
function isRefusedAsEmpty(value: unknown, { type, minItems = 0, required = [] }: Schema): boolean {
  if (typeof value !== "object" || value === null || type === undefined) return false;
  if (Array.isArray(value)) return value.length === 0 && (type !== "array" || minItems > 0);
  return Object.keys(value).length === 0 && (type !== "object" || required.length > 0);
}

/** Only a spelling with one reading counts: "1.000" and "1e3" are not taken for whole numbers. */
function fromText(text: string, type: Schema["type"]): unknown {
  if (type === "integer" && !/^\s*-?\d+\s*$/.test(text)) return text;
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/**
 * Undoes what models and clients do to arguments: blanks in place of those left out, JSON sent as text, and a
 * whole number in place of text. It adds nothing, so an amount that lacks its currency stays refused.
 */
export function mendArguments(given: unknown, schema: Schema): unknown {
  const { type, items, properties, required = [] } = schema;
  if (schema.contentMediaType === "application/json" && typeof given !== "string")
    return JSON.stringify(given);
  if (type === "string") return Number.isSafeInteger(given) ? String(given) : given;
  const value = typeof given === "string" && type !== undefined ? fromText(given, type) : given;
  if (Array.isArray(value) && isObject(items))
    return value.map((item) => mendArguments(item, items as Schema));
  if (!isObject(value) || !properties) return value;
  const members = Object.entries(value).flatMap(([name, member]) => {
    if (!Object.hasOwn(properties, name)) return member === null ? [] : [[name, member]];
    const own = properties[name] as Schema;
    const mended = mendArguments(member, own);
    const isLeftOut = !required.includes(name) && (isBlank(member, own) || isRefusedAsEmpty(mended, own));
    return isLeftOut ? [] : [[name, mended]];
  });
  return Object.fromEntries(members);
}
