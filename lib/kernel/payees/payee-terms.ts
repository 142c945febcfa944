import { z } from "zod";
import { attributeValuesSchema } from "../attributes/declared";
import { countrySchema, digestSchema, idSchema } from "../catalogue/names";
import { tagSchema } from "../crypto/tag";

const VERIFICATIONS = ["call_back", "bank_letter", "name_check", "test_payment", "unverified"] as const;

export const payeeTermsSchema = z.strictObject({
  id: idSchema,
  /** The digest of the attachment that holds the name, account and address. */
  details: digestSchema,
  /** The tag of the account number, which shows when it changes. */
  account: tagSchema,
  country: countrySchema,
  groups: z.array(idSchema).max(50),
  /** How the bank details were confirmed. */
  verification: z.enum(VERIFICATIONS),
  blocked: z.boolean(),
  /** Left out, they stay as they are. */
  attributes: attributeValuesSchema.optional(),
});

export type PayeeTerms = z.infer<typeof payeeTermsSchema>;
