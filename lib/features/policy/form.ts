import { formatStages } from "../../kernel/policy/annotations";
import { paramAttributes, realmAttributes, type Attribute } from "../../kernel/policy/attributes";
import type { CaseOutcome } from "../../kernel/policy/cases";
import type { Stage } from "../../kernel/policy/contract";
import { quote, TIMES_USUAL, whenText, type Condition, type Test } from "./conditions";
import type { Vocabulary } from "./vocabulary";

/** An ordinary rule, as the console's form shows it. It applies when all its conditions hold. */
export interface RuleForm {
  id: string;
  reason: string;
  outcome: CaseOutcome;
  stages: Stage[];
  panel: string;
  /** As in `2h`. Empty for none. A hold or a review may have one too. */
  delay: string;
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
  delay: "",
  agent: "",
  operations: [],
  conditions: [],
};

const SIZE_TESTS: Test[] = [">", ">=", "<", "<="];
const NUMBER_TESTS: Test[] = [...SIZE_TESTS, "oneOf", "noneOf"];

const TESTS: Record<Attribute["type"], Test[]> = {
  minor: NUMBER_TESTS,
  number: NUMBER_TESTS,
  string: ["oneOf", "noneOf"],
  boolean: ["oneOf"],
  strings: ["includes", "excludes"],
};

export const testsOf = ({ path, type }: Attribute) => (path === TIMES_USUAL ? SIZE_TESTS : TESTS[type]);

/** What the form offers for a rule over some operations. Parameters are offered for a single one. */
export function attributesFor(names: readonly string[], vocabulary: Vocabulary): Attribute[] {
  const only = vocabulary.operations.filter(({ name }) => names.length === 1 && name === names[0]);
  return [
    ...realmAttributes(vocabulary).filter(({ path, unit }) => path !== "base" || unit),
    { path: TIMES_USUAL, label: "Amount, in times the payee's usual", type: "number" },
    ...only.flatMap(paramAttributes).filter(({ optional }) => !optional),
  ];
}

export const canBeDelayed = (outcome: CaseOutcome) => ["delay", "hold", "review"].includes(outcome);

export function ruleText({
  id,
  reason,
  outcome,
  stages,
  panel,
  delay,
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
    delay && canBeDelayed(outcome) && `@delay(${quote(delay)})`,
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
