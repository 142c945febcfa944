/**
 * The latest version of the rules. A realm's log names the version that decided each entry, and whatever a
 * version added says so where it is defined, with `since` or a test of `state.rules`. Every version uses
 * Cedar 4.13.
 */
export const RULES_VERSION = 2;

/** Something that a later version of the rules added. Without `since` it has always existed. */
export interface Versioned {
  since?: number;
}

export const existsIn = (rules: number, { since = 1 }: Versioned) => since <= rules;

/** A version of the rules, and the first entry that it decided. */
export interface RulesPeriod {
  version: number;
  from: number;
}
