import { z } from "zod";
import { tagSchema, type Tagger } from "../crypto/tag";
import { MAX_NUMBERS, numbersIn, spellingOf, type CitedNumber } from "./numbers";

const shortTagSchema = z.string().regex(/^[0-9a-f]{8}$/, "Expected a short tag");

/** A cited number as the log holds it. Its tags hold for one counterparty, and show only what is equal. */
export const sealedNumberSchema = z.strictObject({
  core: tagSchema,
  /** Of the whole text, where that is more than this number. It tells `INV-42 north` from `INV-42 south`. */
  exact: shortTagSchema.optional(),
  /** The reference only mentions it. */
  mention: z.literal(true).optional(),
  /** Without one, it stands for the same core under any prefix. */
  prefix: shortTagSchema.optional(),
});

export const sealedNumbersSchema = z.array(sealedNumberSchema).min(1).max(MAX_NUMBERS);

export type SealedNumber = z.infer<typeof sealedNumberSchema>;

/** The tags of the numbers that a reference is about. */
export const mainCores = (numbers: SealedNumber[] = []) =>
  numbers.flatMap(({ core, mention }) => (mention ? [] : core));

/** Whose numbers they are, for the payments to one payee and its bills. */
export const payeeScope = (payee: string) => `payee=${payee}`;

function sealNumber(
  tag: Tagger,
  scope: string,
  { core, prefix, isMain }: CitedNumber,
  whole: string,
): SealedNumber {
  const short = (text: string) => tag(`part\n${scope}\n${core}\n${text}`).slice(0, 8);
  return {
    core: tag(`number\n${scope}\n${core}`),
    exact: isMain && whole !== (prefix ?? "") + core ? short(whole) : undefined,
    mention: isMain ? undefined : true,
    prefix: prefix === undefined ? undefined : short(prefix),
  };
}

export function sealNumbers(tag: Tagger, scope: string, reference: string): SealedNumber[] {
  const whole = spellingOf(reference);
  return numbersIn(reference).map((number) => sealNumber(tag, scope, number, whole));
}

/** The number under which a bill is found. */
export const sealBillNumber = (tag: Tagger, scope: string, number: string) =>
  sealNumber(tag, scope, numbersIn(number)[0]!, spellingOf(number));

/** Whether two numbers with one core are the same. */
export const sharePrefix = (one: Pick<SealedNumber, "prefix">, other: Pick<SealedNumber, "prefix">) =>
  one.prefix === other.prefix || one.prefix === undefined || other.prefix === undefined;
