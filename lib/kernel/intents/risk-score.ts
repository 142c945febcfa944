import { z } from "zod";
import type { NameCheck } from "../policy/contract";
import { FIRST_FACTORS, FIRST_NAME_CHECK_PERCENT } from "../versions/first-risk-factors";
import { RULES_VERSION } from "../versions/version";
import { FACTORS, NAME_CHECK_PERCENT, type Factor, type RiskFacts } from "./risk-factors";

/** Of any version, since past intents keep their scores. */
export type RiskFactor = keyof typeof FACTORS | keyof typeof FIRST_FACTORS;

/** The points that each factor of one version adds at full strength. They are published with the policy. */
export type Weights = Partial<Record<RiskFactor, number>>;

const listOf = (factors: object) => Object.entries(factors) as [RiskFactor, Factor][];
const defaultsOf = (factors: object): Weights =>
  Object.fromEntries(listOf(factors).map(([name, [weight]]) => [name, weight]));
const weightSchema = z.int().min(0).max(100);
const schemaOf = (factors: object) => z.record(z.enum(Object.keys(factors)), weightSchema);

export const weightsSchema: z.ZodType<Weights> = z.union([schemaOf(FACTORS), schemaOf(FIRST_FACTORS)]);

export const DEFAULT_WEIGHTS = defaultsOf(FACTORS);
const FIRST_WEIGHTS = defaultsOf(FIRST_FACTORS);

/** Weights that were published for the other version count only where admins had changed them. */
export function weightsUnder(rules: number, published: Weights): Weights {
  const own = rules < 2 ? FIRST_WEIGHTS : DEFAULT_WEIGHTS;
  const theirs = "amount_vs_grant" in published ? FIRST_WEIGHTS : DEFAULT_WEIGHTS;
  if (own === theirs) return published;
  const weights = { ...own };
  for (const name of Object.keys(own) as RiskFactor[])
    if (published[name] !== theirs[name]) weights[name] = published[name];
  return weights;
}

/** A ranking from 0 to 100, not a probability. Factors that add nothing are left out. */
export interface Risk {
  score: number;
  factors: Partial<Record<RiskFactor, number>>;
}

/** The same score after a new answer from the name check. */
export function withNameCheck(
  risk: Risk,
  nameCheck: NameCheck,
  weights: Weights,
  rules = RULES_VERSION,
): Risk {
  const percent = (rules < 2 ? FIRST_NAME_CHECK_PERCENT : NAME_CHECK_PERCENT)[nameCheck];
  const points = Math.floor((weightsUnder(rules, weights).name_check! * percent) / 100);
  const kept = Object.entries({ ...risk.factors, name_check: points }).filter(([, added]) => added > 0);
  const score = kept.reduce((sum, [, added]) => sum + added, 0);
  return { score: Math.min(100, score), factors: Object.fromEntries(kept) };
}

const sorted = (factors: object) => listOf(factors).sort(([left], [right]) => (left < right ? -1 : 1));
const [SORTED_FIRST, SORTED] = [sorted(FIRST_FACTORS), sorted(FACTORS)];

export function scoreRisk(facts: RiskFacts, published: Weights, rules = RULES_VERSION): Risk {
  const weights = weightsUnder(rules, published);
  const factors: Risk["factors"] = {};
  let score = 0;
  for (const [name, [, strength]] of rules < 2 ? SORTED_FIRST : SORTED) {
    const points = Math.floor((weights[name]! * strength(facts)) / 100);
    if (points > 0) score += factors[name] = points;
  }
  return { factors, score: Math.min(100, score) };
}
