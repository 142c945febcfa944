import { z } from "zod";
import { idSchema, labelSchema } from "../catalogue/names";
import { amountSchema } from "../money/money";
import { transactionCodeSchema } from "./bank-line";

/**
 * A kind of debit that is made outside Procura, such as the bank's fees. It is known by what the bank
 * vouches for, and never by its text, which whoever made the debit chose.
 */
export const expectationSchema = z.strictObject({
  id: idSchema,
  label: labelSchema,
  account: idSchema,
  /** The bank transaction code, or its first parts. */
  code: transactionCodeSchema.optional(),
  /** The registered payee to whose account it goes. */
  payee: idSchema.optional(),
  /** The most for one debit, and for all in a calendar month. Beyond these a debit has no authority. */
  each: amountSchema,
  monthly: amountSchema,
});

export type Expectation = z.infer<typeof expectationSchema>;
