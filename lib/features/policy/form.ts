import type { Operation } from "../../kernel/catalogue/operation";
import { formatStages } from "../../kernel/policy/annotations";
import {
  COMMON_ATTRIBUTES,
  paramAttributes,
  PAYEE_ATTRIBUTES,
  type Attribute,
} from "../../kernel/policy/attributes";
import type { CaseOutcome } from "../../kernel/policy/cases";
import type { Stage } from "../../kernel/policy/contract";
import type { Literal } from "../../kernel/policy/expression";

export type Test = ">" | ">=" | "<" | "<=" | "oneOf" | "noneOf" | "includes" | "excludes";

export interface Condition {
  /** An attribute's path under `context`. */
  attribute: string;
  test: Test;
  values: Literal[];
  /** Confines a condition on the amount to one currency. */
  currency?: string;
}

/** An ordinary rule, as the console's form shows it. It applies when all its conditions hold. */
export interface RuleForm {
  id: string;
  reason: string;
  outcome: CaseOutcome;
  stages: Stage[];
  panel: string;
  /** Empty for every agent. */
  agent: string;
  /** Empty for every operation. */
  operations: string[];
  conditions: Condition[];
}

export const BLANK_RULE: RuleForm = {
  id: "",
  reason: "",
  outcome: "hold",
  stages: [],
  panel: "",
  agent: "",
  operations: [],
  conditions: [],
};

const NUMBER_TESTS: Test[] = [">", ">=", "<", "<=", "oneOf", "noneOf"];

export const TESTS: Record<Attribute["type"], Test[]> = {
  minor: NUMBER_TESTS,
  number: NUMBER_TESTS,
  string: ["oneOf", "noneOf"],
  boolean: ["oneOf"],
  strings: ["includes", "excludes"],
};

/** What the form offers for a rule over some operations. Parameters are offered for a single one. */
export function attributesFor(names: readonly string[], operations: readonly Operation[]): Attribute[] {
  const only = operations.filter(({ name }) => names.length === 1 && name === names[0]);
  return [
    ...COMMON_ATTRIBUTES,
    ...PAYEE_ATTRIBUTES,
    ...only.flatMap(paramAttributes).filter(({ optional }) => !optional),
  ];
}

function quote(value: Literal): string {
  if (typeof value !== "string") return String(value);
  const escaped = value
    .replace(/["\\]/g, "\\$&")
    .replace(/[\p{Cc}\p{Cf}]/gu, (char) => `\\u{${char.codePointAt(0)!.toString(16)}}`);
  return `"${escaped}"`;
}

function testText({ attribute, test, values }: Condition): string {
  const path = `context.${attribute}`;
  const [first] = values;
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

export const readsPayee = (conditions: readonly Condition[]) =>
  conditions.some(({ attribute }) => attribute.startsWith("payee."));

function whenText(conditions: readonly Condition[]): string {
  const tests = conditions.map((condition) =>
    condition.currency
      ? `context.currency == ${quote(condition.currency)} && ${testText(condition)}`
      : testText(condition),
  );
  if (readsPayee(conditions)) tests.unshift("context has payee");
  if (tests.length === 0) return "";
  const line = tests.join(" && ");
  return line.length <= 90 ? `\nwhen { ${line} }` : `\nwhen {\n  ${tests.join(" &&\n  ")}\n}`;
}

export function ruleText({
  id,
  reason,
  outcome,
  stages,
  panel,
  agent,
  operations,
  conditions,
}: RuleForm): string {
  const actions = operations.map((name) => `Action::${quote(name)}`);
  const scope = [
    agent ? `principal == Agent::${quote(agent)}` : "principal",
    ["action", `action == ${actions[0]}`][actions.length] ?? `action in [${actions.join(", ")}]`,
    "resource",
  ];
  return [
    `@id(${quote(id)})`,
    reason && `@reason(${quote(reason)})`,
    outcome === "hold" && `@hold(${quote(formatStages(stages))})`,
    outcome === "review" && `@review(${quote(panel)})`,
    outcome === "flag" && "@flag",
    `${outcome === "allow" ? "permit" : "forbid"} (${scope.join(", ")})${whenText(conditions)};`,
  ]
    .filter(Boolean)
    .join("\n");
}

/** Where a rule stands in its policy's text. */
export interface Span {
  start: number;
  end: number;
}

/** Replaces one rule, or adds one at the end, and leaves the rest of the text as it was written. */
export function withRule(text: string, rule: string, span?: Span): string {
  if (span) return text.slice(0, span.start) + rule + text.slice(span.end);
  return `${text.trimEnd()}\n\n${rule}\n`.trimStart();
}

export function withoutRule(text: string, { start, end }: Span): string {
  const before = text.slice(0, start);
  const after = text.slice(end);
  return /(^|\n)$/.test(before) ? before + after.replace(/^(\r?\n){1,2}/, "") : before + after;
}
