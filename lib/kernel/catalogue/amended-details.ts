import { digestSchema } from "./names";

/**
 * The digest of the details that new ones replace, given when nothing that a payment depends on differs: only a
 * payee's email, or only an account's name. Since version 2.
 */
export const amendsSchema = digestSchema.optional();

/** A payee or an account. */
export interface Detailed {
  details: string;
  /** The digests of the details that these amend, directly or in steps. */
  amended?: string[] | undefined;
}

/** Whether what was approved under `details` still stands. */
export const stillStands = (now: Detailed | undefined, details: string | undefined) =>
  now?.details === details || (details !== undefined && now?.amended?.includes(details) === true);

export function amendedAfter(before: Detailed | undefined, details: string, amends: string | undefined) {
  if (before?.details === details) return before.amended;
  return before && before.details === amends ? [...(before.amended ?? []), amends] : undefined;
}
