export { RISK_BANDS, breakEvenRules, withBreakEvenRules, type RiskBand } from "./break-even-rules";
export { cheapestRanges, type ReviewCosts } from "./economics";
export type { Independence } from "./independence";
export { MIN_SAMPLES, type Estimate } from "./interval";
export { MAX_TESTS_AT_ONCE, testIntentsSchema } from "./test-intent";
export { FIGURE_FIELDS, HARM_FIELDS, faultOfFigure, readCosts, type FigureField } from "./typed-costs";
