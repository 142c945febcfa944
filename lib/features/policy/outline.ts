import type { Expr } from "@cedar-policy/cedar-wasm/nodejs";
import { annotationFaults, summarize } from "../../kernel/policy/annotations";
import type { RuleSummary } from "../../kernel/policy/contract";
import type { PolicyEngine } from "../../kernel/policy/engine";
import {
  comparisonOf,
  conditionsOf,
  literalOf,
  literalsOf,
  nodeOf,
  pathOf,
  presenceOf,
  type Literal,
  type Path,
} from "../../kernel/policy/expression";
import { actionsOf, entityId } from "../../kernel/policy/mistakes";
import { parseRule, type ParsedRule } from "../../kernel/policy/parse";
import { splitRules } from "../../kernel/policy/source";
import { BLANK_RULE, readsPayee, type Condition, type RuleForm, type Span, type Test } from "./form";

/** A rule as an editor lists it. One that does not parse has no summary. */
export interface RuleOutline extends Span {
  summary?: RuleSummary;
  /** Present when the form can say exactly what the rule says. */
  form?: RuleForm;
}

const OPPOSITE: Partial<Record<Test, Test>> = { oneOf: "noneOf", noneOf: "oneOf", includes: "excludes" };
const EQUALITY: Record<string, Test> = { "==": "oneOf", "!=": "noneOf" };

function onAttribute(
  path: Path | undefined,
  test: Test,
  values: Literal[] | undefined,
): Condition | undefined {
  const plain = path?.[0] === "context" && path.length > 1 && path.every((name) => /^[a-z]\w*$/.test(name));
  return plain && values?.length ? { attribute: path.slice(1).join("."), test, values } : undefined;
}

function conditionOf(expression: Expr): Condition | undefined {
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

function conditionsIn(expressions: Expr[]): Condition[] | undefined {
  const guarded = expressions[0] && JSON.stringify(presenceOf(expressions[0])) === '["context","payee"]';
  const conditions: Condition[] = [];
  for (const expression of expressions.slice(guarded ? 1 : 0)) {
    const condition = conditionOf(expression);
    if (!condition) return undefined;
    const last = conditions.at(-1);
    const afterCurrency = last?.attribute === "currency" && last.test === "oneOf" && last.values.length === 1;
    if (condition.attribute === "amount" && afterCurrency && last.values[0]) {
      condition.currency = String(conditions.pop()!.values[0]);
    }
    conditions.push(condition);
  }
  // The form writes `context has payee` only for a rule that goes on to read the payee.
  return guarded && !readsPayee(conditions) ? undefined : conditions;
}

function formOf(
  { json, text }: ParsedRule,
  { id, effect, reason = "", obligations }: RuleSummary,
): RuleForm | undefined {
  const { principal, resource } = json;
  const named = principal.op === "==" && "entity" in principal ? entityId(principal.entity) : undefined;
  const operations = actionsOf(json);
  const conditions = conditionsIn(conditionsOf(json));
  // Saving from the form would lose a comment inside the rule.
  const commented = text.replace(/"(\\.|[^"\\])*"/g, "").includes("//");
  const scoped = (named || principal.op === "All") && resource.op === "All" && operations?.length !== 0;
  if (!conditions || commented || !scoped || obligations.length > 1) return undefined;
  const [obligation] = obligations;
  return {
    ...BLANK_RULE,
    ...(obligation?.kind === "hold" && { stages: obligation.stages }),
    ...(obligation?.kind === "review" && { panel: obligation.panel }),
    id,
    reason,
    outcome: effect === "permit" ? "allow" : (obligation?.kind ?? "deny"),
    agent: named ?? "",
    operations: operations ?? [],
    conditions,
  };
}

/** The rules of any text, valid or not. */
export function outlinePolicy({ cedar }: PolicyEngine, text: string): RuleOutline[] {
  return splitRules(text).map((source) => {
    const span = { start: source.start, end: source.start + source.text.length };
    const rule = parseRule(cedar, source);
    if (!("json" in rule) || !annotationFaults(rule.json).next().done) return span;
    const summary = summarize(rule.json);
    return { ...span, summary, form: formOf(rule, summary) };
  });
}
