import { cedarPathOf } from "../../kernel/policy/attributes";
import type { Literal } from "../../kernel/policy/expression";

export type Test = ">" | ">=" | "<" | "<=" | "oneOf" | "noneOf" | "includes" | "excludes";

export interface Condition {
  /** An attribute's path. */
  attribute: string;
  test: Test;
  values: Literal[];
  /** Confines a condition on an amount to one currency. */
  currency?: string;
  /** It is an alternative to the condition before it. */
  or?: true;
}

/** Not something that rules read: the form writes it as a comparison with the payee's median. */
export const TIMES_USUAL = "payee.timesUsual";

/** The attribute that gives an amount's currency, unless that is always the same. */
export function currencyPathOf(attribute: string): string | undefined {
  if (attribute === "amount" || attribute === "payee.median") return "currency";
  return /^(params|record)\.\w+\.minor$/.test(attribute)
    ? attribute.replace(/minor$/, "currency")
    : undefined;
}

/** All of the lists must hold, and a list holds if any of its conditions does. */
export function alternativesOf(conditions: readonly Condition[]): Condition[][] {
  const lists: Condition[][] = [];
  for (const condition of conditions) {
    if (condition.or && lists.length > 0) lists.at(-1)!.push(condition);
    else lists.push([condition]);
  }
  return lists;
}

export function quote(value: Literal): string {
  if (typeof value !== "string") return String(value);
  const escaped = value
    .replace(/["\\]/g, "\\$&")
    .replace(/[\p{Cc}\p{Cf}]/gu, (char) => `\\u{${char.codePointAt(0)!.toString(16)}}`);
  return `"${escaped}"`;
}

function testText({ attribute, test, values }: Condition): string {
  const path = cedarPathOf(attribute);
  const [first] = values;
  if (attribute === TIMES_USUAL)
    return `context.payee.median > 0 && context.amount ${test} ${first} * context.payee.median`;
  const list = `[${values.map(quote).join(", ")}]`;
  const single = values.length === 1 ? quote(first!) : undefined;
  switch (test) {
    case "oneOf":
      if (typeof first === "boolean") return first ? path : `!${path}`;
      return single ? `${path} == ${single}` : `${list}.contains(${path})`;
    case "noneOf":
      return single ? `${path} != ${single}` : `!${list}.contains(${path})`;
    case "includes":
    case "excludes":
      return `${test === "excludes" ? "!" : ""}${path}.${single ? `contains(${single})` : `containsAny(${list})`}`;
    default:
      return `${path} ${test} ${single}`;
  }
}

/** Whether the conditions can hold only for an action that has a payee. */
export const needsPayee = (conditions: readonly Condition[]) =>
  alternativesOf(conditions).some((list) => list.length === 1 && list[0]!.attribute.startsWith("payee."));

function conjunctsOf(conditions: readonly Condition[]): string[] {
  const lists = alternativesOf(conditions);
  const tests = lists.map((list) => {
    if (list.length > 1) {
      const any = list.map((one) => conjunctsOf([one]).join(" && ")).join(" || ");
      return lists.length > 1 ? `(${any})` : any;
    }
    const { attribute, currency } = list[0]!;
    const confined = currency ? `context.${currencyPathOf(attribute)} == ${quote(currency)} && ` : "";
    return confined + testText(list[0]!);
  });
  return needsPayee(conditions) ? ["context has payee", ...tests] : tests;
}

export function whenText(conditions: readonly Condition[]): string {
  const tests = conjunctsOf(conditions);
  if (tests.length === 0) return "";
  const line = tests.join(" && ");
  return line.length <= 90 ? `\nwhen { ${line} }` : `\nwhen {\n  ${tests.join(" &&\n  ")}\n}`;
}
