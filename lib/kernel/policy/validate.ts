import type { Operation } from "../catalogue/operation";
import { annotationFaults } from "./annotations";
import { realmAttributes } from "./attributes";
import type { CedarHost } from "./cedar";
import type { Declarations, PolicyProblem } from "./contract";
import { mistakesIn } from "./mistakes";
import { faultOf, parseRule, type Fault, type ParsedRule } from "./parse";
import { cedarSchema, FUTURE_OPERATION } from "./schema";
import { positionIn, splitRules, type RuleSource } from "./source";
import type { Steps } from "./steps";

const MAX_RULES = 5000;
export const MAX_POLICY_LENGTH = 2_000_000;
const MAX_PROBLEMS = 50;
/** Cedar validates each rule on its own, so they can be given to it a few at a time. */
const RULES_A_STEP = 50;

type RuleFault = [RuleSource | ParsedRule, Fault];

function* typeFaults(
  host: CedarHost,
  rules: ParsedRule[],
  operations: readonly Operation[],
  realm: Declarations,
): Generator<RuleFault> {
  const staticPolicies = Object.fromEntries(rules.map(({ text }, index) => [index, text]));
  const answer = host.use((cedar) =>
    cedar.validate({
      schema: cedarSchema(operations, realm),
      policies: { staticPolicies },
      validationSettings: { mode: "strict" },
    }),
  );
  if (answer.type === "failure") throw new Error(`Cedar refused the schema: ${answer.errors[0]?.message}`);

  // Cedar repeats a fault for every operation that the rule covers, in no fixed order.
  const errors = answer.validationErrors.toSorted((left, right) =>
    left.error.message < right.error.message ? -1 : 1,
  );
  const seen = new Set<string>();
  for (const { policyId, error } of errors) {
    const rule = rules[Number(policyId)]!;
    const { message, at } = faultOf(rule, error);
    if (seen.has(`${policyId} ${at}`)) continue;
    seen.add(policyId).add(`${policyId} ${at}`);
    yield [rule, { message: message.replace(` for Action::"${FUTURE_OPERATION}"`, ""), at }];
  }
  for (const { policyId, error } of answer.validationWarnings) {
    const rule = rules[Number(policyId)]!;
    if (seen.has(policyId)) continue;
    if (error.message.includes("policy is impossible")) {
      yield [rule, { message: "This rule can never match. Check the names that it tests" }];
    } else if (error.message.includes("BIDI")) yield [rule, faultOf(rule, error)];
  }
}

function* findings(
  host: CedarHost,
  sources: RuleSource[],
  operations: readonly Operation[],
  realm: Declarations,
): Generator<RuleFault | undefined> {
  const rules: ParsedRule[] = [];
  const ids = new Set<string>();
  const common = realmAttributes(realm);
  for (const source of sources) {
    yield;
    const rule = parseRule(host, source);
    if (!("json" in rule)) {
      yield [source, rule];
      continue;
    }
    rules.push(rule);
    for (const [name, message] of annotationFaults(rule.json)) {
      yield [rule, { message, at: Math.max(0, rule.text.indexOf(`@${name}`)) }];
    }
    const { id, delay } = rule.json.annotations ?? {};
    if (delay && realm.rules < 2) yield [rule, { message: "@delay needs version 2 of the rules" }];
    if (id && ids.has(id)) yield [rule, { message: `Another rule already has the id "${id}"` }];
    if (id) ids.add(id);
    for (const fault of mistakesIn(rule, operations, common)) yield [rule, fault];
  }
  for (let first = 0; first === 0 || first < rules.length; first += RULES_A_STEP) {
    yield* typeFaults(host, rules.slice(first, first + RULES_A_STEP), operations, realm);
    yield;
  }
}

/** The first problems in a policy, in the order of its text. */
export function* validatePolicy(
  host: CedarHost,
  text: string,
  operations: readonly Operation[],
  realm: Declarations,
): Steps<PolicyProblem[]> {
  if (text.length > MAX_POLICY_LENGTH)
    return [{ message: `A policy has at most ${MAX_POLICY_LENGTH} characters` }];
  if (!text.isWellFormed() || text.includes("\0")) {
    return [{ message: "A policy cannot hold NUL or an unpaired surrogate" }];
  }
  const sources = splitRules(text);
  if (sources.length > MAX_RULES) return [{ message: `A policy has at most ${MAX_RULES} rules` }];

  const problems: Required<Omit<PolicyProblem, "rule">>[] = [];
  for (const found of findings(host, sources, operations, realm)) {
    yield;
    if (!found) continue;
    const [rule, { message, at = 0 }] = found;
    const id = "json" in rule ? rule.json.annotations?.id : undefined;
    problems.push({ message, ...positionIn(text, rule.start + at), ...(id && { rule: id }) });
    if (problems.length === MAX_PROBLEMS) break;
  }
  return problems.sort((left, right) => left.line - right.line || left.column - right.column);
}
