import { z } from "zod";
import { payeeDetailsSchema, type PayeeDetails } from "../catalogue/bank-account";
import { paramNameSchema } from "../catalogue/names";
import type { Params } from "../catalogue/param";
import { parseWith, type Refusal } from "../refusal";

export const RECORD_STATES = ["received", "failed"] as const;

/** What an operation's `record` parameter must name. */
export const bankRecordRuleSchema = z.strictObject({
  state: z.enum(RECORD_STATES),
  /** Text parameters that replace the record's beneficiary. An action that gives either is held. */
  name: paramNameSchema.optional(),
  iban: paramNameSchema.optional(),
});

type BankRecordRule = z.infer<typeof bankRecordRuleSchema>;

/** What the attachment of a bank record holds. */
export interface RecordDetails {
  /** Who paid us, or whom we failed to pay. */
  counterparty: PayeeDetails;
  reference?: string | undefined;
  day: string;
  /** Why it failed, as a code. */
  reason?: string | undefined;
}

/** Whom an action on a record pays: its counterparty, less whatever the action replaces. */
export function beneficiaryOf(
  rule: BankRecordRule | undefined,
  params: Params,
  { counterparty }: RecordDetails,
): PayeeDetails | Refusal {
  const [name, iban] = [params[rule?.name ?? ""], params[rule?.iban ?? ""]];
  const replaced = { ...(name && { name }), ...(iban && { account: { scheme: "iban", iban } }) };
  return parseWith(payeeDetailsSchema, { ...counterparty, ...replaced }, "invalid_params");
}
