import { z } from "zod";

/** All that rules learn of a business case. Its words stay in an attachment. */
export const caseFactsSchema = z.strictObject({ documents: z.int().min(0).max(20), present: z.boolean() });

export type CaseFacts = z.infer<typeof caseFactsSchema>;

export const NO_CASE: CaseFacts = { documents: 0, present: false };

/** What the log holds of a signed request's case. Version 1 logged nothing of it. */
export function caseFactsOf(
  rules: number,
  { summary = "", documents = [] }: { summary?: string | undefined; documents?: string[] | undefined } = {},
): CaseFacts | undefined {
  const present = /[\p{L}\p{N}]/u.test(summary);
  return rules >= 2 && (present || documents.length > 0)
    ? { documents: new Set(documents).size, present }
    : undefined;
}

export const isSameCase = (left = NO_CASE, right = NO_CASE) =>
  left.present === right.present && left.documents === right.documents;
