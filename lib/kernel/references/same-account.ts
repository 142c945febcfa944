import { z } from "zod";
import { tagSchema } from "../crypto/tag";
import { sealedNumberSchema } from "./sealed-number";

/** An account that more payees share is a factor's or a payment provider's, where equal numbers are chance. */
export const MAX_OTHERS = 4;
/** An entry must stay small. A longer list of bills is still found by its first, or by its key. */
export const NUMBERS_EACH = 8;

/** A payment's business keys and numbers as they would be if it named the other payees that have its account. */
export const sameAccountSchema = z.strictObject({
  keys: z.array(tagSchema).max(3 * MAX_OTHERS),
  numbers: z.array(sealedNumberSchema).max(NUMBERS_EACH * MAX_OTHERS),
});
