import { displayMoney } from "../../kernel/money/display";
import { formatMoney } from "../../kernel/money/money";
import type { Attribute } from "../../kernel/policy/attributes";
import type { RuleSummary, Stage } from "../../kernel/policy/contract";
import type { Condition, Test } from "./form";

export const TEST_WORDS: Record<Test, string> = {
  ">": "is above",
  ">=": "is at least",
  "<": "is below",
  "<=": "is at most",
  oneOf: "is",
  noneOf: "is not",
  includes: "include",
  excludes: "do not include",
};

export function describeCondition(
  { attribute, test, values, currency }: Condition,
  attributes: readonly Attribute[],
): string {
  const label = attributes.find(({ path }) => path === attribute)?.label ?? attribute;
  if (typeof values[0] === "boolean") return values[0] ? label : `${label}: no`;
  const shown = values.map((value) => {
    if (attribute !== "amount" || typeof value !== "number") return value;
    if (currency && value >= 0) return displayMoney(formatMoney({ minor: BigInt(value), currency }));
    return `${value.toLocaleString("en")} minor units of ${currency ?? "any currency"}`;
  });
  return `${label} ${TEST_WORDS[test]} ${shown.join(test === "noneOf" ? " and not " : " or ")}`;
}

function describeStages(stages: readonly Stage[]): string {
  return stages.map(({ groups, count }) => `${count} of ${groups.join(" or ")}`).join(", then ");
}

/** What a rule does when it applies. */
export function describeEffect({ effect, obligations }: Pick<RuleSummary, "effect" | "obligations">): string {
  if (obligations.length === 0) return effect === "permit" ? "Allow" : "Deny";
  return obligations
    .map((due) => {
      if (due.kind === "hold") return `Hold for ${describeStages(due.stages)}`;
      return due.kind === "review" ? `Send to panel ${due.panel}` : "Flag for later review";
    })
    .join("; ");
}

/** Groups and panels that rules name and the realm lacks. Such rules are valid, but cannot do what they say. */
export function* danglingNames(
  rules: Iterable<RuleSummary>,
  groups: readonly string[],
  panels: readonly string[],
): Generator<string> {
  for (const { id, obligations } of rules) {
    for (const due of obligations) {
      if (due.kind === "review" && !panels.includes(due.panel)) {
        yield `Rule ${id} names the panel ${due.panel}, which does not exist. A person will decide instead.`;
      }
      const named = due.kind === "hold" ? due.stages.flatMap((stage) => stage.groups) : [];
      for (const group of named.filter((name) => !groups.includes(name))) {
        yield `Rule ${id} names the group ${group}, which does not exist, so nobody can approve in its name.`;
      }
    }
  }
}
