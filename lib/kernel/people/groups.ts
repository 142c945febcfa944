import { z } from "zod";
import { idSchema, labelSchema } from "../catalogue/names";
import { defineChange } from "../change";
import { amountSchema } from "../money/money";

export const groupSchema = z.strictObject({
  id: idSchema,
  name: labelSchema,
  signingLimits: z.union([
    z.literal("any"),
    z
      .array(amountSchema)
      .max(50)
      .refine(
        (limits) => new Set(limits.map((limit) => limit.slice(-3))).size === limits.length,
        "Give one limit for each currency",
      ),
  ]),
});

export const setGroup = defineChange({
  schema: groupSchema.extend({ kind: z.literal("group.set") }),
  type: "group.set",
  targets: ({ id }) => [`group ${id}`],
  check: () => undefined,
  apply: (state, { id, name, signingLimits }) => void state.groups.set(id, { id, name, signingLimits }),
});
