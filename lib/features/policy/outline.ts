import { annotationFaults, formatDelay, summarize } from "../../kernel/policy/annotations";
import type { RuleSummary } from "../../kernel/policy/contract";
import type { PolicyEngine } from "../../kernel/policy/engine";
import { conditionsOf } from "../../kernel/policy/expression";
import { actionsOf, entityId } from "../../kernel/policy/mistakes";
import { parseRule, type ParsedRule } from "../../kernel/policy/parse";
import { splitRules } from "../../kernel/policy/source";
import { finish, stepThrough, type Steps } from "../../kernel/policy/steps";
import { describeAmount } from "./describe";
import { BLANK_RULE, canBeDelayed, type RuleForm, type Span } from "./form";
import { conditionsIn } from "./read-conditions";
import { attributesOf, testedAmounts } from "./slips/tested-values";
import type { Vocabulary } from "./vocabulary";

/** A rule as an editor lists it. One that does not parse has no summary. */
export interface RuleOutline extends Span {
  summary?: RuleSummary;
  /** Present when the form can say exactly what the rule says. */
  form?: RuleForm;
  /** Where it cannot, what the numbers in its Cedar are as money. */
  amounts?: string[];
}

function formOf(
  { json, text }: ParsedRule,
  { id, effect, reason = "", obligations, discloses }: RuleSummary,
): RuleForm | undefined {
  const { principal, resource } = json;
  const named = principal.op === "==" && "entity" in principal ? entityId(principal.entity) : undefined;
  const operations = actionsOf(json);
  const conditions = conditionsIn(conditionsOf(json));
  // Saving from the form would lose a comment inside the rule.
  const commented = text.replace(/"(\\.|[^"\\])*"/g, "").includes("//");
  const scoped = (named || principal.op === "All") && resource.op === "All" && operations?.length !== 0;
  const delay = obligations.find((due) => due.kind === "delay");
  const [obligation = delay, another] = obligations.filter((due) => due !== delay);
  const asksMore = another || discloses || (delay && !canBeDelayed(obligation!.kind));
  if (!conditions || commented || !scoped || asksMore) return undefined;
  return {
    ...BLANK_RULE,
    ...(obligation?.kind === "hold" && { stages: obligation.stages }),
    ...(obligation?.kind === "review" && { panel: obligation.panel }),
    ...(delay && { delay: formatDelay(delay.seconds) }),
    id,
    reason,
    outcome: effect === "permit" ? "allow" : (obligation?.kind ?? "deny"),
    agent: named ?? "",
    operations: operations ?? [],
    conditions,
  };
}

/** The rules of any text, valid or not. */
export const outlinePolicy = (engine: PolicyEngine, text: string, vocabulary?: Vocabulary) =>
  finish(outlining(engine, text, vocabulary));

export function outlining(
  { cedar }: PolicyEngine,
  text: string,
  vocabulary?: Vocabulary,
): Steps<RuleOutline[]> {
  return stepThrough(splitRules(text), (source) => {
    const span = { start: source.start, end: source.start + source.text.length };
    const rule = parseRule(cedar, source);
    if (!("json" in rule) || !annotationFaults(rule.json).next().done) return span;
    const summary = summarize(rule.json);
    const form = formOf(rule, summary);
    const tested = form || !vocabulary ? [] : testedAmounts(rule.json, attributesOf(rule.json, vocabulary));
    const amounts = tested.map(({ minor, currency }) => `${minor} is ${describeAmount(minor, currency)}`);
    return { ...span, summary, form, amounts: [...new Set(amounts)] };
  });
}
