import { z } from "zod";
import { bankAccountSchema, payeeDetailsSchema } from "../../kernel/catalogue/bank-account";
import { emailSchema, labelSchema } from "../../kernel/catalogue/names";
import { attachedText } from "../../kernel/crypto/attachment";

/** What the attachments that describe people, accounts and payees hold. */
export const PROFILE_SCHEMAS = {
  person: z.strictObject({ name: labelSchema, email: emailSchema.optional() }),
  account: z.strictObject({ name: labelSchema, account: bankAccountSchema }),
  payee: payeeDetailsSchema,
};

export type ProfileKind = keyof typeof PROFILE_SCHEMAS;
export type Profile<K extends ProfileKind = ProfileKind> = z.infer<(typeof PROFILE_SCHEMAS)[K]>;

/** For an attachment that was validated before it was logged. */
export function profileIn<K extends ProfileKind>(content: string): Profile<K> {
  return JSON.parse(attachedText(content)) as Profile<K>;
}
