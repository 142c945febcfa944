import { z } from "zod";
import { defineChange } from "../change";
import { refuse } from "../refusal";
import { rateTableSchema } from "./rates";

/** Replaces the whole table. What has already been counted against a budget stays as it was counted. */
export const setRates = defineChange({
  schema: z.strictObject({ kind: z.literal("rates.set"), ...rateTableSchema.shape }),
  since: 2,
  type: "rates.set",
  targets: () => ["rates"],
  check: (_state, { base, rates }) =>
    base in rates
      ? refuse(
          "invalid",
          "invalid_change",
          `${base} is the base currency, and needs no rate`,
          `rates.${base}`,
        )
      : undefined,
  apply: (state, { base, rates }, { time }) => void (state.rates = { base, rates, signedAt: time }),
});
