import { z } from "zod";
import { attributeValuesSchema, checkValues, valuesAfter } from "../attributes/declared";
import { digestSchema, idSchema } from "../catalogue/names";
import { defineChange } from "../change";
import { currencySchema } from "../money/money";

export const setAccount = defineChange({
  schema: z.strictObject({
    kind: z.literal("account.set"),
    id: idSchema,
    details: digestSchema,
    currency: currencySchema,
    /** Left out, they stay as they are. */
    attributes: attributeValuesSchema.optional(),
  }),
  type: "account.set",
  targets: ({ id }) => [`account ${id}`],
  profiles: ({ id, details }) => [{ kind: "account", id, digest: details }],
  check: (state, change) => checkValues(state.attributes, "account", change),
  apply: ({ accounts }, { id, details, currency, attributes }) =>
    void accounts.set(id, {
      id,
      details,
      currency,
      attributes: valuesAfter(attributes, accounts.get(id)?.attributes),
    }),
});
