import { z } from "zod";
import { MONEY_KINDS } from "../bank/money-kind";
import { recordIdSchema } from "../catalogue/action";
import { digestSchema, idSchema } from "../catalogue/names";
import { tagSchema } from "../crypto/tag";
import { amountSchema } from "../money/money";
import { sealedNumbersSchema } from "../references/sealed-number";

/** A payment that has been refunded or repaired this often in a row is left to people. */
export const MAX_LINEAGE = 16;

/** A verdict on a bank's line can list them, and an entry holds 30 verdicts. */
export const MAX_CITED = 2;

/** The payment that a refund or a repair names, as the log holds it. */
export const recordFactsSchema = z.strictObject({
  id: recordIdSchema,
  account: idSchema,
  amount: amountSchema,
  /** The digest of the attachment that holds its counterparty and reference. Votes cover it. */
  details: digestSchema,
  /** The tag of the account that this action would pay. */
  creditor: tagSchema,
  /** Who uploaded the file that the record rests on, unless the bank itself delivered it. */
  uploadedBy: idSchema.optional(),
  /** The registered payee of a failed payment, with the tag of the account that it went to. */
  payee: z.strictObject({ id: idSchema, account: tagSchema }).optional(),
  /** A failed payment's business key, which its repair takes over, and how many failed attempts still hold it. */
  key: z.strictObject({ tag: tagSchema, failed: z.int().min(0) }).optional(),
  /** The numbers of a payment that the connector refused, which its repair takes over. */
  numbers: sealedNumbersSchema.optional(),
  /** The first numbers that the payment was about, however it failed. */
  cited: z.array(tagSchema).max(MAX_CITED).optional(),
  /** Absent for a record that goes back to rules version 1. */
  money: z.enum(MONEY_KINDS).optional(),
  /** For such a record, of which history does not say: the entry that proposed it names the sandbox. */
  ranOnSandbox: z.literal(true).optional(),
  /** For a refund or repair that failed: the records that led to it, oldest first. */
  lineage: z.array(recordIdSchema).max(MAX_LINEAGE).optional(),
  /** What the bank refused or returned may have been a second copy. */
  doubtful: z.literal(true).optional(),
});

export type RecordFacts = z.infer<typeof recordFactsSchema>;
