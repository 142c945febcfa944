import { z } from "zod";
import { digestSchema } from "../catalogue/names";
import { defineCommand } from "../command";
import { refuse, type Refusal } from "../refusal";
import { LINES_PER_ENTRY } from "./bank-file";
import { bankLineSchema } from "./bank-line";

/**
 * Rules version 1 kept the texts of all of an entry's statement lines in one attachment. This gives each line its
 * own, so that one can be erased and the others kept. No decision reads them, so it needs no signature.
 */
export const splitTexts = defineCommand({
  since: 2,
  schema: z.strictObject({
    kind: z.literal("bank.split"),
    /** The entry that booked the lines. */
    entry: z.int().min(1),
    lines: z
      .array(z.strictObject({ amount: bankLineSchema.shape.amount, intent: bankLineSchema.shape.intent }))
      .max(LINES_PER_ENTRY),
    texts: z.array(digestSchema).max(LINES_PER_ENTRY),
  }),
  type: "bank.texts_split",
  attachments: ({ texts }) => texts,
  decide: ({ size }, { entry, lines, texts }): Record<string, never> | Refusal =>
    entry < size && lines.length === texts.length
      ? {}
      : refuse("invalid", "invalid_input", "Each line of an earlier entry needs one text"),
  apply() {},
});
