import { z } from "zod";
import { payeeTermsSchema, type PayeeTerms } from "../../kernel/payees/payee-terms";
import type { Payee } from "../../kernel/state";

export const MAX_PAYEES_A_CHANGE = 10_000;

const signedPart = z.object(payeeTermsSchema.shape);

/** What was signed about a payee, without what the realm has added. */
export const termsOf = (payee: Payee): PayeeTerms => signedPart.parse(payee);
