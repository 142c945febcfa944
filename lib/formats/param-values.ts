import { holdsMoney } from "../kernel/catalogue/amounts";
import type { Param, ParamValue } from "../kernel/catalogue/param";
import { readJson } from "../kernel/crypto/json";
import { isRefusal } from "../kernel/refusal";

/** An object's fields as people see them: by name, with amounts last, as on an invoice. */
export const fieldsInOrder = (fields: Record<string, Param>) =>
  Object.entries(fields).sort(
    ([name, field], [otherName, other]) =>
      Number(holdsMoney(field)) - Number(holdsMoney(other)) || (name < otherName ? -1 : 1),
  );

/** Quoted, so that no text can pass for a further field or item. */
function memberText(value: ParamValue): string {
  if (typeof value !== "object") return typeof value === "string" ? JSON.stringify(value) : String(value);
  return `(${valueText(value)})`;
}

/** A value on one line. */
export function valueText(value: ParamValue): string {
  if (typeof value !== "object") return String(value);
  if (Array.isArray(value)) return value.map(memberText).join(", ");
  return Object.keys(value)
    .sort()
    .map((name) => `${name}: ${memberText(value[name]!)}`)
    .join(", ");
}

/** What somebody typed for a list or an object. What is not JSON stays text, for its schema to refuse. */
export function typedJson(text: string): ParamValue | undefined {
  const json = readJson(text);
  return isRefusal(json) ? text.trim() || undefined : (json.value as ParamValue);
}

/** A valid value, for a form to start from. An id is made up. */
export function exampleValue(param: Param, currency = "EUR"): ParamValue {
  switch (param.type) {
    case "list":
      return [exampleValue(param.items, currency)];
    case "object": {
      const required = fieldsInOrder(param.fields).filter(([, field]) => !field.optional);
      return Object.fromEntries(required.map(([name, field]) => [name, exampleValue(field, currency)]));
    }
    case "choice":
      return param.values[0]!;
    case "integer":
      return param.min;
    case "text":
      return "Example".slice(0, param.maxLength);
    case "money":
      return `1000 ${currency}`;
    default: {
      const ids = { account: "main", payee: "supplier", record: "record-1", standingOrder: "0".repeat(32) };
      return { ...ids, bills: ["INV-1"], day: "2030-01-01", boolean: false }[param.type];
    }
  }
}
