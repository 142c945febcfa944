import { z } from "zod";
import { tagSchema } from "../crypto/tag";
import { intentIdSchema } from "../intents/proposal";
import { formatMoney, parseMoney } from "../money/money";
import { isRefusal } from "../refusal";

/** Unlike an action's amount, one on a statement may be zero. */
const bookedAmountSchema = z.string().refine((text) => {
  const amount = parseMoney(text);
  return !isRefusal(amount) && formatMoney(amount) === text;
}, "Not an amount");

export const transactionCodeSchema = z
  .string()
  .regex(/^[\w/+.-]{1,35}$/, "Write a bank transaction code as in ACMT/MDOP/CHRG, or its beginning");

const lineIdSchema = z.string().regex(/^[0-9a-f]{32}-\d{1,7}$/);

/** One transaction on a statement, as the log holds it. Its names and text are in an attachment. */
export const bankLineSchema = z.strictObject({
  /** A tag that is the same in every file that reports this booking. */
  booking: tagSchema,
  /** A batch that was booked as one amount has a line for each of its `parts`. */
  part: z.int().min(0).max(9_999_999),
  parts: z.int().min(1).max(9_999_999),
  direction: z.enum(["CRDT", "DBIT"]),
  amount: bookedAmountSchema,
  /** What was ordered, when the bank converted it. */
  instructed: bookedAmountSchema.optional(),
  day: z.iso.date(),
  code: transactionCodeSchema.optional(),
  /** The tag of the other party's account. */
  counterparty: tagSchema.optional(),
  /** The intent that the bank's references point to. */
  intent: intentIdSchema.optional(),
  /** For a debit that names a payment file of ours but is not its total: that total. */
  batchTotal: bookedAmountSchema.optional(),
  /** The bank marks it as undoing an earlier booking. */
  isReturn: z.literal(true).optional(),
  /** For such a credit: the bank gives as its reason that the payment was made twice. */
  isOfCopy: z.literal(true).optional(),
  /** For such a debit: the line of the credit that it takes back. */
  reverses: lineIdSchema.optional(),
  /** The line that has stood for it so far: a total, whose details have now come. Since version 2. */
  detailOf: lineIdSchema.optional(),
});

export type BankLine = z.infer<typeof bankLineSchema>;

export const lineIdOf = ({ booking, part }: BankLine) => `${booking}-${part}`;
