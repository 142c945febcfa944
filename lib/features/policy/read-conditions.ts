import type { Expr } from "@cedar-policy/cedar-wasm/nodejs";
import { attributePathOf } from "../../kernel/policy/attributes";
import {
  childrenOf,
  comparisonOf,
  conjunctsOf,
  literalOf,
  literalsOf,
  nodeOf,
  pathOf,
  presenceOf,
  type Literal,
  type Path,
} from "../../kernel/policy/expression";
import { relationOf } from "../../kernel/policy/relation";
import { currencyPathOf, needsPayee, TIMES_USUAL, type Condition, type Test } from "./conditions";

const OPPOSITE: Partial<Record<Test, Test>> = { oneOf: "noneOf", noneOf: "oneOf", includes: "excludes" };
const EQUALITY: Record<string, Test> = { "==": "oneOf", "!=": "noneOf" };

function onAttribute(
  path: Path | undefined,
  test: Test,
  values: Literal[] | undefined,
): Condition | undefined {
  const plain =
    (path?.[0] === "context" || path?.[0] === "principal") &&
    path.length > 1 &&
    path.every((name) => /^[a-z]\w*$/.test(name));
  return plain && values?.length ? { attribute: attributePathOf(path), test, values } : undefined;
}

/** One test of one attribute against literals. */
export function conditionOf(expression: Expr): Condition | undefined {
  const [operator, { left, right, arg }] = nodeOf(expression);
  if (operator === "!") {
    const inner = conditionOf(arg);
    if (inner && pathOf(arg)) return { ...inner, values: [false] };
    const test = inner && typeof inner.values[0] !== "boolean" && OPPOSITE[inner.test];
    return test ? { ...inner, test } : undefined;
  }
  const comparison = comparisonOf(expression);
  if (comparison) {
    const { path, literals } = comparison;
    const test = EQUALITY[comparison.operator] ?? (comparison.operator as Test);
    const oddBoolean =
      literals.some((literal) => typeof literal === "boolean") && comparison.operator !== "==";
    return oddBoolean ? undefined : onAttribute(path, test, literals);
  }
  if (operator === "contains") return onAttribute(pathOf(left), "includes", [literalOf(right) ?? []].flat());
  if (operator === "containsAny") return onAttribute(pathOf(left), "includes", literalsOf(right));
  return onAttribute(pathOf(expression), "oneOf", [true]);
}

export const disjunctsOf = (expression: Expr): Expr[] =>
  nodeOf(expression)[0] === "||" ? childrenOf(expression).flatMap(disjunctsOf) : [expression];

function alternativesIn(expression: Expr): Condition[] | undefined {
  const lists = disjunctsOf(expression).map((one) => conditionsIn(conjunctsOf(one)));
  if (lists.some((list) => list?.length !== 1)) return undefined;
  return lists.map((list, position) => ({ ...list![0]!, ...(position > 0 && { or: true }) }));
}

/** `last` is the condition before, which this takes the place of. */
function timesUsualOf(expression: Expr, last: Condition | undefined): Condition | undefined {
  const { operator, left, right } = relationOf(expression) ?? {};
  const isSame =
    JSON.stringify(last) === JSON.stringify({ attribute: "payee.median", test: ">", values: [0] }) &&
    left?.times === 1 &&
    left.path.join(".") === "context.amount" &&
    right!.path.join(".") === "context.payee.median";
  return isSame ? { attribute: TIMES_USUAL, test: operator as Test, values: [right!.times] } : undefined;
}

/** The conditions that the form would write as these expressions, if there are any. */
export function conditionsIn(expressions: Expr[]): Condition[] | undefined {
  const guarded = expressions[0] && JSON.stringify(presenceOf(expressions[0])) === '["context","payee"]';
  const conditions: Condition[] = [];
  for (const expression of expressions.slice(guarded ? 1 : 0)) {
    const last = conditions.at(-1)?.or ? undefined : conditions.at(-1);
    const timesUsual = timesUsualOf(expression, last);
    const found =
      nodeOf(expression)[0] === "||" ? alternativesIn(expression) : [timesUsual ?? conditionOf(expression)];
    const [first] = found ?? [];
    if (!first) return undefined;
    const isCurrency = last?.test === "oneOf" && last.values.length === 1 && last.values[0];
    if (timesUsual) conditions.pop();
    else if (found!.length === 1 && isCurrency && last.attribute === currencyPathOf(first.attribute))
      first.currency = String(conditions.pop()!.values[0]);
    conditions.push(...(found as Condition[]));
  }
  // The form writes `context has payee` only for a rule that goes on to read the payee.
  return guarded && !needsPayee(conditions) ? undefined : conditions;
}
