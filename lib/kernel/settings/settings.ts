import { z } from "zod";
import { countrySchema, idSchema } from "../catalogue/names";

export const settingsSchema = z.strictObject({
  /** The console's host name, which is the relying party of every passkey. */
  host: z.hostname(),
  /** Whether people may sign with a non-extractable browser key instead of a passkey. */
  browserKeys: z.boolean(),
  /** Payees anywhere else add to the risk score. */
  homeCountries: z.array(countrySchema).max(250),
  /** The group that decides holds for which no rule names one. */
  approverGroup: idSchema,
  /** Two members of this group may change payees without an admin. */
  payeeGroup: idSchema.optional(),
  approvalSeconds: z
    .int()
    .min(1)
    .max(30 * 86_400, "The time to approve is at most 30 days"),
  maxHeldPerAgent: z.int().min(1),
  maxSubAgentsPerAgent: z.int().min(0),
});

export type Settings = z.infer<typeof settingsSchema>;

export const DEFAULT_SETTINGS: Settings = {
  host: "localhost",
  browserKeys: false,
  homeCountries: [],
  approverGroup: "approvers",
  approvalSeconds: 3 * 86_400,
  maxHeldPerAgent: 1000,
  maxSubAgentsPerAgent: 100,
};
