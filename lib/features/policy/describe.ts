import { inWholeUnits } from "../../formats/duration";
import { displayMoney } from "../../kernel/money/display";
import { formatMoney } from "../../kernel/money/money";
import { MAX_REASON_LENGTH } from "../../kernel/policy/annotations";
import type { Attribute } from "../../kernel/policy/attributes";
import type { RuleSummary, Stage } from "../../kernel/policy/contract";
import { alternativesOf, TIMES_USUAL, type Condition, type Test } from "./conditions";
import type { RuleForm } from "./form";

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

/** With no currency, the same digits are another amount in each. */
export function describeAmount(minor: bigint, currency: string | undefined): string {
  const shown = (unit: string) => displayMoney(formatMoney({ minor, currency: unit }));
  if (minor === 0n) return "zero";
  return currency
    ? shown(currency)
    : `${shown("EUR")} but ${shown("JPY")}, the same digits in every currency`;
}

function describeCondition(
  { attribute, test, values, currency }: Condition,
  attributes: readonly Attribute[],
): string {
  const known = attributes.find(({ path }) => path === attribute);
  const label = known?.label ?? attribute;
  if (typeof values[0] === "boolean") return values[0] ? label : `${label}: no`;
  if (attribute === TIMES_USUAL) return `Amount ${TEST_WORDS[test]} ${values[0]} times the payee's usual`;
  const shown = values.map((value) => {
    if (known?.type === "minor" && typeof value === "number")
      return describeAmount(BigInt(value), currency ?? known.unit);
    return value === "" ? "unset" : value;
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
      if (due.kind === "delay") {
        const [count, unit] = inWholeUnits(due.seconds);
        return `Delay by ${count} ${unit}${count === 1 ? "" : "s"}`;
      }
      return due.kind === "review" ? `Send to panel ${due.panel}` : "Flag for later review";
    })
    .join("; ");
}

/** Each of these must hold for a rule to apply. */
export function describeWhen(form: RuleForm, attributes: readonly Attribute[]): string[] {
  return [
    ...(form.agent ? [`Agent is ${form.agent}`] : []),
    ...(form.operations.length > 0 ? [`Operation is ${form.operations.join(" or ")}`] : []),
    ...alternativesOf(form.conditions).map((list) =>
      list.map((condition) => describeCondition(condition, attributes)).join(", or "),
    ),
  ];
}

/** A reason made from the rule itself, which therefore cannot disagree with it. Empty if it would be too long. */
export function sentenceOf(form: RuleForm, attributes: readonly Attribute[]): string {
  const parts = describeWhen({ ...form, agent: "" }, attributes);
  const sentence = `${parts.join("; ")}.`;
  return parts.length > 0 && sentence.length <= MAX_REASON_LENGTH ? sentence : "";
}
