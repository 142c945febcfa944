import { decimalsOf } from "../../kernel/money/money";
import { RISK_BANDS, type RiskBand } from "./break-even-rules";
import type { ReviewCosts } from "./economics";

const COST_FIELDS = ["panelCost", "personCost"] as const;
export const HARM_FIELDS = ["harmLow", "harmMedium", "harmHigh"] as const;
const PERCENT_FIELDS = ["panelMiss", "panelFalseAlarm", "personMiss", "lossShare", ...HARM_FIELDS] as const;
export const FIGURE_FIELDS = [...COST_FIELDS, ...PERCENT_FIELDS];

export type FigureField = (typeof FIGURE_FIELDS)[number];

const MAX_COST = 1e9;

/** Why a typed figure cannot be used, if it cannot. */
export function faultOfFigure(field: FigureField, text: string): string | undefined {
  if (!/^(\d+\.?\d*|\.\d+)$/.test(text.trim()))
    return "Give a number, with a decimal point and no other separator";
  const max = field.endsWith("Cost") ? MAX_COST : 100;
  return Number(text) > max ? `At most ${max.toLocaleString("en")}` : undefined;
}

/** Costs are typed in whole units of the currency, and may be finer than its minor unit. Rates are typed in percent. */
export function readCosts(
  typed: Record<FigureField, string>,
  currency: string,
): { costs: ReviewCosts; bands: RiskBand[] } | undefined {
  if (FIGURE_FIELDS.some((field) => faultOfFigure(field, typed[field]))) return undefined;
  const minor = (field: FigureField) => Number(typed[field]) * 10 ** decimalsOf(currency)!;
  const share = (field: FigureField) => Number(typed[field]) / 100;
  return {
    costs: {
      panelCost: minor("panelCost"),
      personCost: minor("personCost"),
      panelMiss: share("panelMiss"),
      panelFalseAlarm: share("panelFalseAlarm"),
      personMiss: share("personMiss"),
      lossShare: share("lossShare"),
    },
    bands: RISK_BANDS.map(({ from, to }, position) => ({ from, to, harm: share(HARM_FIELDS[position]!) })),
  };
}
