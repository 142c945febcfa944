import { ungrouped } from "../../formats/typed-money";
import { formatDecimal, parseMoney } from "../../kernel/money/money";
import type { Attribute } from "../../kernel/policy/attributes";
import { isRefusal, refuse, type Refusal } from "../../kernel/refusal";
import type { Condition, Test } from "./conditions";

/** A condition as it is being typed. An amount is a decimal, and always has its currency. */
export interface TypedCondition {
  attribute: string;
  test: Test;
  /** One for a number or a yes or no. Lists of free text are typed with commas, into the first. */
  texts: string[];
  currency: string;
  or?: true | undefined;
}

const isChosen = (attribute: Attribute | undefined) => attribute?.values !== undefined;

export function toTyped(
  { attribute, test, values, or, ...condition }: Condition,
  known: Attribute | undefined,
): TypedCondition {
  const currency = condition.currency ?? known?.unit ?? "";
  const texts = values.map((value) =>
    currency ? formatDecimal({ minor: BigInt(value), currency }) : String(value),
  );
  return { attribute, test, currency, or, texts: isChosen(known) ? texts : [texts.join(", ")] };
}

function readNumber(text: string, currency: string): number | string {
  if (!currency)
    return /^-?\d+$/.test(text) && Number.isSafeInteger(Number(text))
      ? Number(text)
      : "Give a whole number, with no separators";
  if (/^0+(\.0+)?$/.test(text)) return 0;
  if (!/^\d+(\.\d+)?$/.test(text)) return "Write the amount with a decimal point, as in 1250.50";
  const amount = parseMoney(`${text} ${currency}`);
  return isRefusal(amount) ? amount.message : Number(amount.minor);
}

export function fromTyped(
  { attribute, test, texts, currency, or }: TypedCondition,
  known: Attribute,
  field: string,
): Condition | Refusal {
  const invalid = (message: string) => refuse("invalid", "invalid_condition", message, field);
  const [text = ""] = texts;
  const shared = { attribute, test, ...(or && { or }) };
  if (known.type === "boolean") return { ...shared, values: [text === "true"] };
  if (known.type === "minor" && !currency) return invalid("Choose a currency");
  if (known.type === "number" || known.type === "minor") {
    const value = readNumber(currency ? ungrouped(text, currency) : text.trim(), currency);
    return typeof value === "string"
      ? invalid(value)
      : { ...shared, values: [value], ...(currency && !known.unit && { currency }) };
  }
  // Ids and codes hold no spaces, but a declared attribute may.
  const separator = /^principal\.|\.attributes\./.test(attribute) ? /\s*,\s*/ : /[\s,;]+/;
  const values = isChosen(known) ? texts : text.trim().split(separator).filter(Boolean);
  return values.length > 0 ? { ...shared, values } : invalid("Give at least one value");
}

/** Whether the form can show a condition and give it back unchanged. */
export function isTypeable(condition: Condition, attributes: readonly Attribute[]): boolean {
  const known = attributes.find(({ path }) => path === condition.attribute);
  if (!known || (known.type === "minor" && !condition.values.every((value) => typeof value === "number")))
    return false;
  const back = fromTyped(toTyped(condition, known), known, "");
  return !isRefusal(back) && JSON.stringify(back.values) === JSON.stringify(condition.values);
}
