import type { Condition } from "../policy/conditions";
import { BLANK_RULE, ruleText, withoutRule, withRule, type RuleForm, type Span } from "../policy/form";
import { cheapestRanges, type ReviewCosts } from "./economics";

/** Risk scores from `from` up to `to`, both included. The score only ranks, so each band has its own chance of harm. */
export interface RiskBand {
  from: number;
  to: number;
  harm: number;
}

export const RISK_BANDS = [
  { from: 0, to: 29 },
  { from: 30, to: 59 },
  { from: 60, to: 100 },
] as const;

interface RuleTargets {
  currency: string;
  panel: string;
  /** The approver group that stands for "a person". */
  group: string;
}

/** Rules whose ids start with this are replaced when break-even points are drafted again. */
const breakEvenPrefix = (currency: string) => `break-even-${currency.toLowerCase()}-`;

/** One rule for each range of amounts, in each band, where some check costs less than none. */
export function breakEvenRules(
  costs: ReviewCosts,
  bands: readonly RiskBand[],
  targets: RuleTargets,
): RuleForm[] {
  const { currency, panel, group } = targets;
  return bands.flatMap(({ from, to, harm }) =>
    cheapestRanges(costs, harm).flatMap(({ check, aboveMinor }, index, ranges): RuleForm[] => {
      if (check === "none") return [];
      const upTo = ranges[index + 1]?.aboveMinor;
      const conditions: (Condition | false)[] = [
        { attribute: "amount", test: ">", values: [aboveMinor], currency },
        upTo !== undefined && { attribute: "amount", test: "<=", values: [upTo], currency },
        from > 0 && { attribute: "risk", test: ">=", values: [from] },
        to < 100 && { attribute: "risk", test: "<=", values: [to] },
      ];
      return [
        {
          ...BLANK_RULE,
          ...(check === "panel"
            ? { outcome: "review", panel }
            : { outcome: "hold", stages: [{ groups: [group], count: 1 }] }),
          id: `${breakEvenPrefix(currency)}risk-${from}-${check}`,
          reason: `At this amount and risk, ${check === "panel" ? "a panel's review" : "a person's approval"} costs less than the loss it prevents.`,
          conditions: conditions.filter((condition) => condition !== false),
        },
      ];
    }),
  );
}

/** A policy's text with `drafted` in place of its earlier break-even rules for the currency. */
export function withBreakEvenRules(
  text: string,
  rules: readonly (Span & { id: string })[],
  currency: string,
  drafted: readonly RuleForm[],
): string {
  const earlier = rules.filter(({ id }) => id.startsWith(breakEvenPrefix(currency)));
  const kept = earlier.reduceRight((rest, span) => withoutRule(rest, span), text);
  return drafted.reduce((rest, rule) => withRule(rest, ruleText(rule)), kept);
}
