import { z } from "zod";
import { digestSchema, idSchema } from "../catalogue/names";
import { defineChange } from "../change";
import { currencySchema } from "../money/money";

export const setAccount = defineChange({
  schema: z.strictObject({
    kind: z.literal("account.set"),
    id: idSchema,
    details: digestSchema,
    currency: currencySchema,
  }),
  type: "account.set",
  targets: ({ id }) => [`account ${id}`],
  profiles: ({ id, details }) => [{ kind: "account", id, digest: details }],
  check: () => undefined,
  apply: (state, { id, details, currency }) => void state.accounts.set(id, { id, details, currency }),
});
