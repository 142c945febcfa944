import type { Expr, PolicyJson } from "@cedar-policy/cedar-wasm/nodejs";
import type { Attribute } from "../../../kernel/policy/attributes";
import { conditionsOf, conjunctsOf, type Literal } from "../../../kernel/policy/expression";
import type { Condition, Test } from "../conditions";
import { conditionOf, disjunctsOf } from "../read-conditions";

const PASSES: Partial<Record<Test, (value: Literal, given: Literal[]) => boolean>> = {
  ">": (value, [bound]) => value > bound!,
  ">=": (value, [bound]) => value >= bound!,
  "<": (value, [bound]) => value < bound!,
  "<=": (value, [bound]) => value <= bound!,
  oneOf: (value, given) => given.includes(value),
  noneOf: (value, given) => !given.includes(value),
};

/** If any value passes these conditions, one of these does. */
function candidatesFor({ type, values, range }: Attribute, conditions: Condition[]): Literal[] {
  if (type === "boolean") return [true, false];
  const named = conditions.flatMap((condition) => condition.values);
  if (type === "string") return [...(values ?? [...named, "\0"])];
  const [least, most] = range ?? [-Infinity, Infinity];
  const near = (named as number[]).flatMap((value) => [value - 1, value, value + 1]);
  return near.map((value) => Math.min(most, Math.max(least, value)));
}

function canHold(attribute: Attribute, conditions: Condition[]): boolean {
  if (attribute.type === "strings") {
    const excluded = new Set(conditions.flatMap(({ test, values }) => (test === "excludes" ? values : [])));
    return conditions.every(
      ({ test, values }) => test !== "includes" || values.some((one) => !excluded.has(one)),
    );
  }
  return candidatesFor(attribute, conditions).some((value) =>
    conditions.every(({ test, values }) => PASSES[test]?.(value, values) ?? true),
  );
}

function contradictionAmong(
  expressions: Expr[],
  assumed: Condition[],
  attributes: readonly Attribute[],
): Attribute | undefined {
  const conditions = [...assumed, ...expressions.flatMap((expression) => conditionOf(expression) ?? [])];
  const failing = attributes.find((attribute) => {
    const own = conditions.filter((condition) => condition.attribute === attribute.path);
    return own.length > 0 && !canHold(attribute, own);
  });
  if (failing) return failing;
  for (const alternatives of expressions.map(disjunctsOf).filter(({ length }) => length > 1)) {
    const found = alternatives.map((one) => contradictionAmong(conjunctsOf(one), conditions, attributes));
    if (found.every(Boolean)) return found[0];
  }
  return undefined;
}

/** An attribute of which a rule asks what no value gives, as in an hour before 8 and after 18. */
export const contradictionIn = (rule: PolicyJson, attributes: readonly Attribute[]) =>
  contradictionAmong(conditionsOf(rule), [], attributes);
