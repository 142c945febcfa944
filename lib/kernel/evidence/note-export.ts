import { z } from "zod";
import { idSchema } from "../catalogue/names";
import { defineCommand } from "../command";
import { intentIdSchema } from "../intents/proposal";
import { refuse, type Refusal } from "../refusal";

/** Less than the whole log. A period runs from `from` up to, but not including, `to`. */
export const partSchema = z.discriminatedUnion("of", [
  z.strictObject({
    of: z.literal("period"),
    from: z.int().min(0).max(8.64e15),
    to: z.int().min(0).max(8.64e15),
  }),
  z.strictObject({ of: z.literal("intent"), id: intentIdSchema }),
]);

export type Part = z.infer<typeof partSchema>;

export const EXPORT_FORMS = ["bundle", "csv", "feed", "pack"] as const;

/** Records that evidence left the realm. It grants nothing, so it carries no signature. */
export const noteExport = defineCommand({
  schema: z.strictObject({
    kind: z.literal("log.export"),
    form: z.enum(EXPORT_FORMS),
    part: partSchema.optional(),
    /** How many entries the reader already had. */
    after: z.int().min(1).optional(),
    /** Attachments were withheld. Since version 2. */
    redacted: z.literal(true).optional(),
    /** Absent for whoever holds the data folder. */
    person: idSchema.optional(),
  }),
  type: "log.exported",
  decide(state, { person, redacted }): Record<string, never> | Refusal {
    if (redacted && state.rules < 2) return refuse("invalid", "invalid_input", "This needs later rules");
    return person === undefined || state.people.has(person)
      ? {}
      : refuse("absent", "not_found", "There is no such person");
  },
  apply() {},
});
