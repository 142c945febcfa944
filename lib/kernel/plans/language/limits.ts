export const MAX_SOURCE_BYTES = 32 * 1024;
/** Nesting of statements and expressions within one function. */
export const MAX_DEPTH = 64;
export const MAX_LIST_LENGTH = 500;
export const MAX_TEXT_LENGTH = 20_000;
export const MAX_INPUTS = 32;
export const MAX_DECLARED = 32;
/** Reads, effects and emissions in one run. Each is an entry in the log. */
export const MAX_CROSSINGS = 1000;
/** Statements and expressions that one run can evaluate. */
export const MAX_STEPS = 250_000;
/** Scalars in one value, under version 1 of the rules. Values share their parts, so steps bound memory too. */
export const MAX_CELLS = 50_000;
/** Characters that one run can build, search or compare. */
export const MAX_TEXT_WORK = 20_000_000;
/** Characters in what a plan returns. */
export const MAX_RESULT_LENGTH = 100_000;
