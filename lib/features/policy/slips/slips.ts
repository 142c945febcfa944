import { cedarPathOf } from "../../../kernel/policy/attributes";
import type { PolicyProblem } from "../../../kernel/policy/contract";
import type { PolicyEngine } from "../../../kernel/policy/engine";
import { parseRule, type Fault, type ParsedRule } from "../../../kernel/policy/parse";
import { positionIn, splitRules } from "../../../kernel/policy/source";
import { finish, stepThrough, type Steps } from "../../../kernel/policy/steps";
import type { KnownNames } from "../vocabulary";
import { contradictionIn } from "./contradiction";
import { disagreementIn } from "./disagreement";
import { attributesOf } from "./tested-values";
import { unknownNamesIn } from "./unknown-names";

const MAX_SLIPS = 50;

export function* parsingRules({ cedar }: PolicyEngine, text: string): Steps<ParsedRule[]> {
  const rules = yield* stepThrough(splitRules(text), (source) => parseRule(cedar, source));
  return rules.filter((rule) => "json" in rule);
}

function* faultsOf(rule: ParsedRule, vocabulary: KnownNames, payees?: ReadonlySet<string>): Generator<Fault> {
  yield* unknownNamesIn(rule, vocabulary, payees);
  const attributes = attributesOf(rule.json, vocabulary);
  const never = contradictionIn(rule.json, attributes);
  const path = never && cedarPathOf(never.path);
  if (path) {
    const message = `${path} can never be all that this rule asks of it, so the rule never matches`;
    yield { message, at: Math.max(0, rule.text.lastIndexOf(path)) };
  }
  const disagreement = disagreementIn(rule.json, attributes, vocabulary.currencies ?? []);
  if (disagreement) yield { message: disagreement, at: rule.text.indexOf("@reason") };
}

/**
 * Rules that are valid, and cannot do what their author meant. They depend on the register, which changes after
 * rules are published, so the gateway refuses them and the kernel does not.
 */
export const slipsIn = (engine: PolicyEngine, text: string, vocabulary: KnownNames) =>
  finish(seekingSlips(engine, text, vocabulary));

export function* seekingSlips(
  engine: PolicyEngine,
  text: string,
  vocabulary: KnownNames,
): Steps<PolicyProblem[]> {
  const payees = vocabulary.payees && !vocabulary.hasMorePayees ? new Set(vocabulary.payees) : undefined;
  const slips: PolicyProblem[] = [];
  for (const rule of yield* parsingRules(engine, text)) {
    yield;
    for (const { message, at = 0 } of faultsOf(rule, vocabulary, payees)) {
      const slip = { message, ...positionIn(text, rule.start + at), rule: rule.json.annotations?.id };
      if (slips.push(slip) === MAX_SLIPS) return slips;
    }
  }
  return slips;
}

/** Everything that would stop this text from being published. */
export function problemsIn(engine: PolicyEngine, text: string, vocabulary: KnownNames): PolicyProblem[] {
  const invalid = engine.validate(text, vocabulary.operations, vocabulary);
  return invalid.length > 0 ? invalid : slipsIn(engine, text, vocabulary);
}
