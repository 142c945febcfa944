import { configure } from "safe-stable-stringify";

// It sorts members by UTF-16 code units and writes values as JSON.stringify does, which is RFC 8785
// section 3.2, in two thirds of the time that the reference library takes.
const sortAndStringify = configure({ strict: true, deterministic: true });

/** Whether it is plain JSON whose members already come in the canonical order. */
export function isInOrder(value: unknown): boolean {
  if (typeof value === "string" || typeof value === "boolean" || value === null) return true;
  if (typeof value !== "object") return Number.isFinite(value);
  if (Array.isArray(value)) return value.every(isInOrder);
  if (value.constructor !== Object) return false;
  let last = "";
  for (const name in value) {
    const member = value[name as keyof object];
    if (member === undefined) continue;
    if (name < last || !isInOrder(member)) return false;
    last = name;
  }
  return true;
}

/**
 * RFC 8785 JSON. Members whose value is undefined are left out. Sorting makes a fifth of an action's garbage, so
 * the entries of an unattended action are built with their members in alphabetical order.
 */
export function canonical(value: object | string | number | boolean | null): string {
  return isInOrder(value) ? JSON.stringify(value) : sortAndStringify(value)!;
}
