import { z } from "zod";
import { rateTableSchema } from "../../../kernel/money/rates";
import { defineSection, isSame } from "../section";

const { base, rates: table } = rateTableSchema.shape;

/** The base currency, and beside it what one unit of each other currency is worth. */
export const rates = defineSection({
  schema: z.object({ base }).catchall(table.valueType),
  compare({ base, ...rates }, realm) {
    const held = realm.state.rates;
    if (!isSame(held && [held.base, held.rates], [base, rates]))
      realm.add({ kind: "rates.set", base, rates }, (field) => field.slice(-1));
  },
  write: ({ state }) => state.rates && { base: state.rates.base, ...state.rates.rates },
});
