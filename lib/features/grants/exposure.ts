import { readAs, type PersonCaller } from "../../engine/caller";
import type { Gateway } from "../../engine/gateway";
import { formatMoney } from "../../kernel/money/money";
import { adviceOn } from "./bound-advice";
import { boundOf, type ExposureScope } from "./bounds";
import { totalsByCurrency, type Bound, type BoundLine } from "./loss-bound";
import { OVERSEERS } from "./names";
import { passedCallsOf } from "./passed-calls";

export const PERIOD_SECONDS = { hour: 3600, day: 86_400, week: 7 * 86_400, month: 30 * 86_400 };
export type Period = keyof typeof PERIOD_SECONDS;

export const periodNamed = (name: string | undefined): Period =>
  name !== undefined && Object.hasOwn(PERIOD_SECONDS, name) ? (name as Period) : "week";

export const STEPS: Record<Period, number> = { hour: 60, day: 48, week: 56, month: 60 };

/** A bound as people see it. */
export interface Figures {
  /** One for each currency, as in `24000.00 EUR`. */
  amounts: string[];
  /** Operations that are not priced. */
  counts: { operation: string; count: number }[];
  /** What several currencies come to in the base currency, where a budget may cap them together. */
  inAll?: string | undefined;
}

export type Outlook = Record<"hour" | "day" | "month", Figures>;

/** Seconds from now, and whole units of the currency. Only ever drawn, so floating point will do. */
export interface Curve {
  currency: string;
  points: { x: number; y: number }[];
}

export function figuresOf(lines: BoundLine[]): Figures {
  return {
    amounts: Object.entries(totalsByCurrency(lines)).map(([currency, figure]) => `${figure} ${currency}`),
    counts: lines.flatMap(({ operation, currency, most }) =>
      currency ? [] : [{ operation, count: Number(most) }],
    ),
  };
}

export function outlookOf(bound: Bound, from: number): Outlook {
  function over(period: Period): Figures {
    const horizon = { from, seconds: PERIOD_SECONDS[period] };
    const inAll = bound.inAll?.(horizon);
    return { ...figuresOf(bound(horizon)), inAll: inAll && formatMoney(inAll) };
  }
  return { hour: over("hour"), day: over("day"), month: over("month") };
}

/** Each step has the height of its own end, so the line never dips below the bound. */
function curvesOf(bound: Bound, from: number, period: Period): Curve[] {
  const steps = STEPS[period];
  const length = PERIOD_SECONDS[period] / steps;
  const totals = Array.from({ length: steps + 1 }, (_unused, step) =>
    totalsByCurrency(bound({ from, seconds: Math.min(step + 1, steps) * length })),
  );
  return Object.keys(totals.at(-1)!).map((currency) => ({
    currency,
    points: totals.map((total, step) => ({ x: step * length, y: Number(total[currency] ?? 0) })),
  }));
}

/** With a `period`, it also draws the bound over that long, which takes as much as sixty figures. */
export function readExposure(gateway: Gateway, caller: PersonCaller, scope: ExposureScope, period?: Period) {
  return readAs(gateway, caller, OVERSEERS, (state, _person, time) => {
    const bound = boundOf(state, scope);
    return {
      outlook: outlookOf(bound, time),
      curves: period ? curvesOf(bound, time, period) : [],
      advice: adviceOn(state, scope, { from: time, seconds: PERIOD_SECONDS.day }),
      passed: passedCallsOf(state, scope),
    };
  });
}

export function readOutlook(gateway: Gateway, caller: PersonCaller) {
  return readAs(gateway, caller, OVERSEERS, (state, _person, time) =>
    outlookOf(boundOf(state, { of: "realm" }), time),
  );
}
