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
  check(state, { base, rates }, { policy }) {
    const former = state.rates?.base ?? base;
    if (former !== base && policy.inForce(state.policy).reads("base")) {
      const message = `Rules in force count in ${former}, and would mean other amounts in ${base}. Take them out first`;
      return refuse("invalid", "breaks_policy", message, "base");
    }
    return base in rates
      ? refuse(
          "invalid",
          "invalid_change",
          `${base} is the base currency, and needs no rate`,
          `rates.${base}`,
        )
      : undefined;
  },
  apply: (state, { base, rates }, { time }) => void (state.rates = { base, rates, signedAt: time }),
});
